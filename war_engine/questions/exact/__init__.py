"""What are the exact odds of a small deck, and of a sweep?"""

"""Which strategy wins most?"""

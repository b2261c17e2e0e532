"""Why does a strategy win or lose?"""

"""How good is my recipe, and what is the best strategy?"""

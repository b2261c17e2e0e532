"""The referee: each line of piles that a program prints must follow from the one before."""

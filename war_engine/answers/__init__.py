"""What an answer is, numbers and settings in words, and the look of a figure."""

"""The compiled game. Everything here sees cards as powers: 1 for the weakest rank, and so on up."""

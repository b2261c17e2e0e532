"""The card table: Python makes frames of moves, and the browser draws them."""

"""Joint draws of games, and of weeks and seasons as sums of them."""

"""Team ratings and the chance to win."""

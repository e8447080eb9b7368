"""A player's stat line in one game, and its distribution."""

"""Each player's final stat line from the game so far."""

"""Nearest-neighbour search over player seasons."""

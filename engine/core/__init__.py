"""Errors, the clock, progress and caching."""

"""Forecasts of past seasons from what was known before each game."""

"""Sleeper leagues."""

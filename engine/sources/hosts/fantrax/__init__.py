"""Fantrax leagues."""

"""Advice before, during and after a draft."""

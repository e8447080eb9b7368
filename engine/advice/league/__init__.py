"""Advice for a group's own fantasy league."""

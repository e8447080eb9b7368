"""The published methods, run again on our data."""

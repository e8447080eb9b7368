"""The published fantasy-point regression: its models, their preparation and their tuning."""

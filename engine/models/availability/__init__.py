"""Who dresses, who is healthy, and who plays in later games."""

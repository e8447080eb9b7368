"""Running and checking a deployment."""

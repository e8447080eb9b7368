"""Files and text that users upload or paste."""

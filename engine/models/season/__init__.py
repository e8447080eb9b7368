"""The season model: stat lines for the games ahead, and what the draft market adds."""

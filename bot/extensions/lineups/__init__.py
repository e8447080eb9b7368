"""Daily-fantasy lineups and values."""

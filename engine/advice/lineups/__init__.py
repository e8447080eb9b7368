"""Daily-fantasy lineups from a salary file."""

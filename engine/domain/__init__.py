"""Plain types and rules: players, teams, scoring, injuries, leagues and contests."""

"""What players and rosters are worth to a fantasy team, as its chances of winning. League and draft advice use it."""

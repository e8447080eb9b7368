"""The SQL database, which holds what cannot be rebuilt: settings, league links and posted picks."""

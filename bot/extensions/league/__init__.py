"""A server's fantasy league: linking it, advice and posts."""

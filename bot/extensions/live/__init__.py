"""/halftime, follows, and the posts that follow live news."""

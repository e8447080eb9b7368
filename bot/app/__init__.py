"""Settings, the database and the jobs: all that the front ends share, with no Discord."""

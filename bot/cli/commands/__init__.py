"""Terminal commands. A module defines Typers named `commands` or after one of the GROUPS.

Each command imports what it needs when it runs, which keeps `--help` and the other commands quick.
"""

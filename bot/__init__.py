"""The Discord bot, the terminal command and their scheduled jobs."""

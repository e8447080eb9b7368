"""The Discord client, replies and post delivery."""

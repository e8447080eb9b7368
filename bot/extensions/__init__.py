"""The bot's features. Each owns its commands, posts and cards, and adds them in its `extension.py`."""

"""/setup, /status, /help and /forget."""

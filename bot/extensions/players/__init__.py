"""/predict, /compare and /similar."""

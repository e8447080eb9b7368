"""The fitted models, their training, and the snapshot that holds them."""

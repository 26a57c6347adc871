"""Whatever chooses moves, and the specs that name them."""

"""A game in progress: turns, clocks, endings, saving and resuming. Nothing here draws."""

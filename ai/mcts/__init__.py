"""Monte Carlo tree search: one search for every game. It knows no game by name."""

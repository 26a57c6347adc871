"""Simple players to measure the tree search against."""

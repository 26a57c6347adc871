"""Matches between players, without a screen: openings, games, workers, saved results and ratings."""

"""Teaches a network by self-play. Only `model` and `learner` need PyTorch, so a cluster's workers do not."""

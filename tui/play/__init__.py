"""The screens of a game in progress, and the start screen that leads to them."""

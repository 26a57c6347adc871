"""Makes the network's weights from nothing but its own games. See `__main__`."""

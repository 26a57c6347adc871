"""Monte Carlo tree search: one search for every game. It knows no game by name.

Start with `uct.py`, which is the textbook algorithm. `guided.py` adds a game's knowledge to it, and `puct.py`
a network. They work on the tree of `tree.py`, and `search.py` drives them from Python.
"""

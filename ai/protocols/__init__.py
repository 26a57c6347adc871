"""Being an engine for other programs: GTP for every game, and Gomocup's protocol for Gomoku."""

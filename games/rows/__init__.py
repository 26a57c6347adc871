"""Games won by a row of stones: Gomoku and tic-tac-toe."""

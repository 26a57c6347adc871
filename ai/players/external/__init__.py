"""Other programs as players, over the Go Text Protocol or Gomocup's."""

"""The commands that make the weights of `guided`, which are small enough for compiled code to use."""

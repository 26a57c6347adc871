"""The Textual screens and widgets. Turns are taken in `session`, which knows no Textual."""

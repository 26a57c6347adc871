"""The Textual screens and widgets. They hold no rules, search or turn-taking."""

"""What a network sees of each game. Stored networks depend on every plane, so none may change its meaning."""

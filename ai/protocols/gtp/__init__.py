"""Version 2 of the Go Text Protocol, with Leela Zero's analysis commands."""

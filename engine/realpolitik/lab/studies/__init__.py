"""One question over many games in each file."""

"""Self-contained HTML pages: the replay of a game, and the lab's reports."""

"""From a draft of a map to a game that runs."""

"""The state of a game: lands, provinces, armies, relations, events and dice."""

"""What mods declare, set and test."""

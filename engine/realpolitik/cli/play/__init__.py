"""The player's seat: the parts of `realpolitik play`."""

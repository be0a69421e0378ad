"""Conditions, metrics and console lines: Lua that reads a game."""

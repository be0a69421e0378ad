"""Scenarios, saves and mods on disk: parse, validate, write."""

"""`realpolitik console`: a Lua prompt inside a game."""

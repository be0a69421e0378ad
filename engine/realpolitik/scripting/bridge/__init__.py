"""The calls between Python and Lua."""

"""The bridge to Lua: the sandbox, the mirror and the mods. The only importer of lupa."""

"""`test`: expectations of scenarios, and unit tests of mods."""

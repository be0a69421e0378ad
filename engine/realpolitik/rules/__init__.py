"""What is possible: functions over the world, with no Lua and no I/O."""

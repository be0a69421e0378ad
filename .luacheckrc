std = "lua54"
max_line_length = 120

local writable = { read_only = false, other_fields = true }

-- What a mod's environment has, and lacks.
stds.mod = { read_globals = { "world", mod = { other_fields = true, fields = { storage = writable } } } }
local sandboxed = {
  std = "lua54+mod",
  not_globals = { "io", "os", "debug", "package", "coroutine", "load", "dofile", "loadfile", "collectgarbage" },
}
files["scripts"] = sandboxed
files["tests"] = sandboxed
files["engine/realpolitik/starters"] = sandboxed
files["**/test_*.lua"] = { read_globals = { "test", "assert_equal", "assert_near", "assert_error" } }

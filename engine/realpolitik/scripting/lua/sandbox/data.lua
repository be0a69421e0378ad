-- Reading a Lua file that is only data. It runs with no globals at all.

local guard = require "sandbox.guard"
local plain = require "sandbox.plain"
require "sandbox.stdlib"

-- There is no game whose watchdog could be told.
guard.host.slow_call = function() end

local data = {}

local chunk, globals

--- Gives nil, or the syntax error.
function data.compile(text, label)
  globals = {}
  local mistake
  chunk = load("return " .. text, "@" .. label, "t", globals)
  if not chunk then chunk, mistake = load(text, "@" .. label, "t", globals) end
  return mistake and plain.text(mistake)
end

--- A file that returns nothing gives the globals that it set.
function data.run()
  local ok, result = guard.run(function() return plain.copy(chunk() or globals, "the data") end)
  guard.reply.value = ok and result
  return ok
end

return data

-- Reading an undefined global is an error, which catches typing mistakes. But libraries are written
-- for hosts of all kinds, and look around while they load. What they mean is told from their line.

local context = require "sandbox.context"
local sources = require "sandbox.sources"

local missing_globals = {}

local DEFAULTS = { "NAME%s*=%s*NAME%s+or%f[%W]" }
local TESTS = { "NAME%s+or%f[%W]", "NAME%s+and%f[%W]", "NAME%s+then%f[%W]", "NAME%s*[=~]=", "not%s+NAME%f[^%w_.:(]",
  "type%s*%(%s*NAME%s*%)" }
local TAKES_MEMBER = { "NAME%.[%a_]" }

local WITHHELD_LIBRARIES = { coroutine = true, debug = true, io = true, os = true, package = true }

local function line_of(text, number)
  for line in text:gmatch("([^\n]*)\n?") do
    number = number - 1
    if number == 0 then return line end
  end
  return ""
end

local function has_any(line, name, patterns)
  local word = { NAME = "%f[%w_]" .. name }
  for _, pattern in ipairs(patterns) do
    if line:find((pattern:gsub("NAME", word))) then return true end
  end
  return false
end

--- Whether a file that a mod requires is loading, with no pcall ready to do without a library.
local function is_unguarded_library()
  local source
  for level = 2, math.huge do
    local info = debug.getinfo(level, "Sf")
    if not info then break end
    if info.func == pcall then return false end
    source = source or sources[info.source]
  end
  return context.role == "loading" and source and source.module ~= "init"
end

--- For a withheld library. It lets `local clock = os.clock` pass, and fails only if that is called.
function missing_globals.stand_in(name)
  if not (WITHHELD_LIBRARIES[name] and is_unguarded_library()) then return nil end
  local members = name == "package" and { config = "/\n;\n?\n!\n-\n", path = "", loaded = {}, preload = {} } or {}
  return setmetatable(members, {
    __metatable = false,
    __index = function()
      return function() error(("'%s' is not available to mods"):format(name), 0) end
    end,
  })
end

--- Gives whether the code at `caller` may read the undefined `name`, and what it gets.
function missing_globals.excuse(name, caller)
  local source = context.role == "loading" and sources[caller.source]
  if not (source and source.text and name:find("^[%a_][%w_]*$")) then return false end
  local line = line_of(source.text, caller.currentline):gsub("_G%.", "")
  -- A mod's own init.lua is no library, and may only write `Set = Set or {}`.
  if source.module == "init" then return has_any(line, name, DEFAULTS) end
  if has_any(line, name, TESTS) then return true end
  local stand_in = has_any(line, name, TAKES_MEMBER) and missing_globals.stand_in(name) or nil
  return stand_in ~= nil, stand_in
end

return missing_globals

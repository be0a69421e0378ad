-- The part of Lua's standard library that mods get. It is an allow-list: what is not named is not there.

local guard = require "sandbox.guard"
local ordered = require "sandbox.ordered"
local plain = require "sandbox.plain"
local readonly = require "sandbox.readonly"
local sources = require "sandbox.sources"

local charge, caught, host = guard.charge, guard.caught, guard.host
local getinfo, getmeta = debug.getinfo, debug.getmetatable
local find, format, gsub, rep = string.find, string.format, string.gsub, string.rep
local insert, move, remove, unpack = table.insert, table.move, table.remove, table.unpack

-- From here a pattern can backtrack for long enough that the watchdog should know its line.
local LONG_SUBJECT = 24

local stdlib = {}

local function pick(library, names)
  local picked = {}
  for name in names:gmatch("%S+") do picked[name] = assert(library[name], name) end
  return picked
end

--- A loop in C counts as one instruction, so it is charged by its length.
local function charge_loop(first, last)
  first, last = tonumber(first), tonumber(last)
  if first and last and last > first then charge((last + 0.0 - first) // 4) end
end

local safe_string = pick(string, "byte char len lower pack packsize reverse sub unpack upper")

function safe_string.rep(text, count, separator)
  charge_loop(0, count)
  return rep(text, count, separator)
end

function safe_string.format(pattern, ...)
  if type(pattern) == "string" and find(pattern, "p", 1, true) then
    if find(gsub(pattern, "%%%%", ""), "%%[-%d]*p") then
      error("%p gives an address, which differs from run to run", 0)
    end
  end
  local count, values = select("#", ...), { ... }
  for at = 1, count do
    local kind = type(values[at])
    if kind == "table" or kind == "function" then values[at] = plain.tostring(values[at]) end
  end
  return format(pattern, unpack(values, 1, count))
end

for name, match in pairs(pick(string, "find gmatch gsub match")) do
  safe_string[name] = function(subject, pattern, ...)
    if type(subject) == "string" and type(pattern) == "string" and #subject >= LONG_SUBJECT then
      local _, repeats = gsub(pattern, "[*+?-]", "")
      if (#subject) ^ (repeats + 1) > 1e9 then host.slow_call((guard.where())) end
    end
    return match(subject, pattern, ...)
  end
end

local safe_table = pick(table, "concat pack unpack")
safe_table.sort = ordered.sort

function safe_table.move(from, first, last, ...)
  charge_loop(first, last)
  return move(from, first, last, ...)
end

function safe_table.insert(list, ...)
  if select("#", ...) > 1 and type(list) == "table" then charge_loop((...), #list) end
  return insert(list, ...)
end

function safe_table.remove(list, ...)
  if ... and type(list) == "table" then charge_loop((...), #list) end
  return remove(list, ...)
end

local basics = pick(_G, "_VERSION assert error getmetatable ipairs rawequal select tonumber type")
basics.next, basics.pairs, basics.tostring = ordered.next, ordered.pairs, plain.tostring

-- A read-only table is an empty proxy. Unlike plain reading, this gives nil for a name that is not there.
function basics.rawget(subject, key)
  local content = readonly.content(subject)
  if not content then return rawget(subject, key) end
  if rawget(content, key) == nil then return nil end
  return subject[key]
end

function basics.rawlen(subject) return rawlen(readonly.content(subject) or subject) end

function basics.pcall(...) return caught(pcall(...)) end

local function handled(handler, ok, ...)
  if ok then return true, ... end
  return false, (select(2, caught(pcall(handler, ...))))
end

-- The stock xpcall runs its handler with hooks off.
function basics.xpcall(action, handler, ...) return handled(handler, caught(pcall(action, ...))) end

function basics.rawset(subject, key, value)
  if readonly.content(subject) then
    subject[key] = value
    return subject
  end
  return rawset(subject, key, value)
end

local new_metatables, has_new_metatables = setmetatable({}, { __mode = "k" }), false

local function refuse_collector(meta)
  if rawget(meta, "__gc") ~= nil or rawget(meta, "__mode") ~= nil then
    error("__gc and __mode depend on when garbage is collected, so mods cannot use __gc, "
      .. "or put a computed __mode in a metatable that is in use", 0)
  end
end

--- Gives a mod's code with `__mode` under a name that Lua ignores, so that its weak tables are strong.
--- Nothing could catch that key being added to a metatable before a collection had acted on it.
function stdlib.without_weak_tables(code) return (gsub(code, "%f[%w_]__mode%f[^%w_]", "__MODE")) end

function basics.setmetatable(subject, meta)
  if type(meta) == "table" then
    if rawget(meta, "__mode") ~= nil then meta.__mode = nil end
    refuse_collector(meta)
    new_metatables[meta], has_new_metatables = true, true
    if type(subject) == "table" and not getmeta(subject) then ordered.enrol(subject) end
  end
  -- False is what getmetatable gives for a land, and a copying function hands it on.
  return setmetatable(subject, meta or nil)
end

function stdlib.after_callback()
  ordered.forget_walks()
  if not has_new_metatables then return end
  for meta in next, new_metatables do
    new_metatables[meta] = nil
    refuse_collector(meta)
  end
  has_new_metatables = false
end

function basics.print(...)
  local words = {}
  for at = 1, select("#", ...) do words[at] = plain.tostring((select(at, ...))) end
  local line = table.concat(words, "\t")
  charge(#line)
  host.print(plain.text(line, 1000000))
end

stdlib.basics = basics
stdlib.libraries = {
  math = pick(math, "abs acos asin atan ceil cos deg exp floor fmod huge log max maxinteger min "
    .. "mininteger modf pi rad sin sqrt tan tointeger type ult"),
  string = safe_string,
  table = safe_table,
  utf8 = pick(utf8, "char charpattern codepoint codes len offset"),
}

--- By mod: its own `string` library.
stdlib.string_libraries = {}

-- All strings share one metatable, so a method that a mod has added is found by whose code asks.
setmetatable(safe_string, {
  __index = function(_, name)
    local source = sources[getinfo(2, "S").source]
    return source and stdlib.string_libraries[source.mod][name]
  end,
})

local strings = getmetatable("")
strings.__index, strings.__metatable = safe_string, false

return stdlib

-- The tables that mods made while they loaded.
--
-- Loading a save makes each of them again, and a mod may hold one in a local as well as in its
-- stored data. So each has a name that is the same at every load, and a save says by that name
-- which stored table is which. The name is the way to it: from stored data, or else from a local.

local dice = require "mirror.dice"
local ordered = require "sandbox.ordered"
local plain = require "sandbox.plain"
local readonly = require "sandbox.readonly"
local sources = require "sandbox.sources"

local getinfo, getmeta, getupvalue = debug.getinfo, debug.getmetatable, debug.getupvalue

local DEEPEST = 64

local loaded_tables = {}

---@class Loaded
---@field table table
---@field first table What it held when loading ended.
---@field is_root boolean? It is a mod's storage or a land's memory.
---@field is_stored boolean? It was part of the stored data then.
---@field is_held boolean? A mod's code can reach it other than through stored data.

---@type table<table, Loaded>
local found = {}
local in_order, ways_in = {}, {}
loaded_tables.found = found

local function leads_on(value) return type(value) == "table" or type(value) == "function" end

--- Note a way into a mod's code: its globals, what a file returned, or what it gave the engine.
function loaded_tables.hold(name, ...)
  for at = 1, select("#", ...) do
    local value = select(at, ...)
    if leads_on(value) then ways_in[#ways_in + 1] = { value = value, key = name, depth = 0 } end
  end
end

local function note(place)
  local first = {}
  for key, value in next, place.value do first[key] = value end
  local loaded = { table = place.value, first = first, parent = place.parent, key = place.key }
  found[place.value], in_order[#in_order + 1] = loaded, loaded
  return loaded
end

local function queue_contents(queue, loaded, depth)
  local inner = {}
  for key, value in next, loaded.first do inner[key] = leads_on(value) and value or nil end
  if next(inner) == nil or depth > DEEPEST then return end
  for _, key in ipairs(ordered.keys(inner, true)) do
    queue[#queue + 1] = { value = inner[key], parent = loaded, key = key, depth = depth }
  end
end

local function queue_locals(queue, action, seen)
  local source = sources[getinfo(action, "S").source]
  for at = 1, source and math.huge or 0 do
    local name, value = getupvalue(action, at)
    if not name then break end
    if leads_on(value) and not seen[value] then
      queue[#queue + 1] = { value = value, key = source.mod .. "." .. source.module .. ":" .. name, depth = 0 }
    end
  end
end

local function survey_stored(roots)
  local queue = {}
  for at, root in ipairs(roots) do queue[at] = { value = root.table, key = root.name, depth = 0 } end
  for _, place in ipairs(queue) do
    if type(place.value) == "table" and not found[place.value] and not readonly.content(place.value) then
      local loaded = note(place)
      loaded.is_stored, loaded.is_root = true, place.depth == 0
      queue_contents(queue, loaded, place.depth + 1)
    end
  end
end

local function survey_code(queue)
  local seen = {}
  for _, place in ipairs(queue) do
    local content, what = readonly.content(place.value)
    if what == "globals" or what == "libraries" then place.value, content = content, nil end
    local value = place.value
    if not seen[value] and not content then
      seen[value] = true
      if type(value) == "function" then
        queue_locals(queue, value, seen)
      elseif type(value) == "table" and not (found[value] and found[value].is_root) then
        local loaded = found[value] or note(place)
        loaded.is_held = true
        queue_contents(queue, loaded, place.depth + 1)
        if getmeta(value) then queue[#queue + 1] = { value = getmeta(value), key = "metatable", depth = 0 } end
      end
    end
  end
end

--- Once every mod has loaded. `roots` lists { table, name }.
---@param may_store boolean Whether to look through the locals even if no table has been stored yet.
function loaded_tables.survey(roots, may_store)
  survey_stored(roots)
  if #in_order > #roots or may_store then survey_code(ways_in) end
  ways_in = {}
end

--- Whether naming it runs no code of a mod's.
local function is_plain_key(key) return type(key) ~= "table" or readonly.content(key) end

local named = false

--- All of them, each with its `name`. Only a game that is saved or loaded pays for those.
function loaded_tables.list()
  if named then return in_order end
  local uses = {}
  for _, loaded in ipairs(in_order) do
    local name = plain.text(is_plain_key(loaded.key) and plain.tostring(loaded.key) or "?", 200)
    name = loaded.parent and loaded.parent.name .. "." .. name or name
    while uses[name] do
      uses[name] = uses[name] + 1
      name = name .. "~" .. uses[name]
    end
    loaded.name, uses[name] = name, 1
  end
  named = true
  return in_order
end

local function spell(value, words, seen)
  local loaded = found[value]
  if not loaded then
    words[#words + 1] = type(value) == "string" and value or plain.describe(value)
  elseif not seen[value] and not loaded.is_root then
    seen[value] = true
    for _, key in ipairs(ordered.keys(loaded.first, true)) do
      spell(key, words, seen)
      spell(loaded.first[key], words, seen)
    end
  end
  return words
end

--- What a save calls it. A constant that other code or other settings have filled differently is
--- another table, and so has another name.
function loaded_tables.saved_name(loaded)
  loaded.saved_name = loaded.saved_name or loaded.is_stored and loaded.name
    or ("%s#%x"):format(loaded.name, dice.key(table.concat(spell(loaded.table, {}, {}), " ")))
  return loaded.saved_name
end

function loaded_tables.has_changed(loaded)
  local first, now = loaded.first, loaded.table
  for key, value in next, first do
    local present = rawget(now, key)
    if not rawequal(present, value) then return true end
    if type(value) == "number" and math.type(present) ~= math.type(value) then return true end
  end
  for key in next, now do
    if first[key] == nil then return true end
  end
  return false
end

return loaded_tables

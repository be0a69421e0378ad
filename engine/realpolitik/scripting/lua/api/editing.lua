-- `world.edit`, and the two functions that are short for an edit.

local context = require "sandbox.context"
local declared = require "declared"
local expect = require "api.expect"
local guard = require "sandbox.guard"
local mirror = require "mirror.mirror"
local plain = require "sandbox.plain"

local host, world = guard.host, mirror.world

local editing = {}

local EDIT = declared.edit
EDIT.province, EDIT.land, EDIT.owner, EDIT.overlord = "province", "land", "any", "any"
local MODIFY = { province = "province", land = "land", label = "string", modifiers = "table", turns = "integer" }

--- Lua's tables cannot hold nil, so `false` stands for nobody and nowhere.
local function clear_fields(fields, types)
  for name, value in next, type(fields) == "table" and fields or {} do
    if value == false and (types[name] == "land" or types[name] == "province") then fields[name] = "" end
  end
end

local function as_keys(changes)
  for _, key in ipairs { "owner", "overlord" } do
    local land = changes[key]
    if land ~= nil then changes[key] = land and land ~= "" and expect.land(land, "world.edit." .. key) or "" end
  end
  for at, land in ipairs(changes.between or {}) do expect.land(land, "world.edit.between[" .. at .. "]") end
  local keys = plain.copy(changes, "an edit")
  keys.reason = keys.reason or context.reason or nil
  clear_fields((keys.new_land or keys).fields, mirror.field_types[keys.province and "province" or "land"])
  return keys
end

--- Hands an edit to the engine, and gives why it is refused.
function editing.perform(name, keys)
  if context.editor then return context.editor(keys) end
  if context.role ~= "handling" then error(name .. " works only in a mod.on handler, or in an order's act", 0) end
  local refusal = host.edit(keys)
  if refusal then host.warn(guard.where(guard.helper_files), ("%s was refused: %s"):format(name, refusal)) end
  return refusal
end

local function edit(name, changes, known)
  local refusal = editing.perform(name, as_keys(expect.fields(changes, name, known)))
  if refusal then return false, refusal end
  return true
end

function world.edit(changes) return edit("world.edit", changes, EDIT) end

function world.modify(changes) return edit("world.modify", changes, MODIFY) end

function world.new_land(land)
  land = plain.copy(expect.table(land, "world.new_land's argument"), "a new land")
  local changes = { new_land = land, reason = land.reason }
  land.reason = nil
  local ok, refusal = edit("world.new_land", changes, EDIT)
  return ok and expect.land_by_id[land.id] or nil, refusal
end

return editing

-- `world.edit`, its dry run, and the two functions that are short for an edit.

local context = require "sandbox.context"
local declared = require "declared"
local expect = require "api.expect"
local host = require("sandbox.guard").host
local mirror = require "mirror.mirror"
local plain = require "sandbox.plain"

local world = mirror.world

local EDIT = declared.edit
EDIT.province, EDIT.land, EDIT.owner, EDIT.overlord = "province", "land", "any", "any"
EDIT.joins, EDIT.institution = "any", "any"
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
  if type(changes.joins) == "table" then changes.joins = changes.joins.id end
  if changes.institution == false then changes.institution = "" end
  local keys = plain.copy(changes, "an edit")
  keys.reason = keys.reason or context.reason or nil
  clear_fields((keys.new_land or keys).fields, mirror.field_types[keys.province and "province" or "land"])
  return keys
end

local function edit(name, changes, known)
  local keys = as_keys(expect.fields(changes, name, known))
  if not context.editor then expect.handling(name) end
  local refusal = (context.editor or host.edit)(keys)
  if refusal then error(("%s was refused: %s (world.can_edit asks first)"):format(name, refusal), 0) end
  return true
end

function world.edit(changes) return edit("world.edit", changes, EDIT) end

function world.modify(changes) return edit("world.modify", changes, MODIFY) end

function world.new_land(land)
  land = plain.copy(expect.table(land, "world.new_land's argument"), "a new land")
  local changes = { new_land = land, reason = land.reason }
  land.reason = nil
  edit("world.new_land", changes, EDIT)
  return expect.land_by_id[land.id]
end

function world.can_edit(changes)
  local refusal = host.can_edit(as_keys(expect.fields(changes, "world.can_edit", EDIT)))
  if refusal then return false, refusal end
  return true
end

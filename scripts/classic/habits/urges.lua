-- Deeds that mods' motives settle. The land does them without a roll, toward any land however far, on a courting day.

local chances = require "dice.chances"
local difficulties = require "modding.difficulties"
local lands = require "toolkit.lands"
local machine = require "machine"
local record = require "toolkit.record"
local wishes = require "modding.wishes"

local urges = {}

local function plan_war(me, other, reason)
  local action = chances.actions[lands.is_neighbour(me, other) and "war_neighbour" or "war"]
  if action.allowed(me, other) then machine.begin(me, other, action.name, reason) end
end

local function offer(kind)
  return function(me, other, reason)
    local may_ask = not record.is_rebuffed(me, other, kind) and me:can("offer", other, kind)
    if may_ask then me:offer(other, kind, nil, reason) end
  end
end

local function order(name)
  return function(me, other, reason) return me:can(name, other) and me[name](me, other, reason) end
end

-- By decision.
local DEEDS = {
  war = plan_war, pact = offer "pact", alliance = offer "alliance", submit = offer "submission",
  guarantee = order "guarantee", coalition = order "join_coalition",
}

-- The decisions whose motives could add up to enough.
local urgent = {}

mod.on("mods_loaded", function()
  for decision in pairs(DEEDS) do urgent[#urgent + 1] = wishes.could_urge(decision) and decision or nil end
end)

---@param me Land
function urges.turn(me)
  if not urgent[1] or world.turn % difficulties.level.every.courting ~= 0 then return end
  for _, decision in ipairs(urgent) do
    for _, other in ipairs(world.living) do
      local reason = other ~= me and wishes.urge(decision, me, other)
      if reason then DEEDS[decision](me, other, reason) end
    end
  end
end

return urges

-- Intercept: strike an enemy that is spending itself on a conquest. Arrive in the province one turn after it
-- has fallen, or fall on those that the enemy has emptied to take it.

local search = require "toolkit.search"
local settings = require "settings"

local FURTHEST = 6
-- An enemy has left itself open once more than this share of its army is marching to conquer.
local COMMITTED = 0.5

local intercept = {}

--- Nobody may march on a neutral land's province before it has fallen.
local function is_open(me, province)
  return not province.owner or province.owner == me or me:relation(province.owner) == "alliance"
end

--- The provinces that enemies are about to take, from anyone.
local function add_conquests(forces, invasions, found)
  local seen = {}
  for _, march in ipairs(invasions) do
    local goal = march.to
    if not seen[goal] and is_open(forces.me, goal) then
      seen[goal] = true
      local turn, victor = forces.future:falls(goal)
      local turns = turn and turn + 2 - world.turn
      if forces.hostile[victor] and turns <= FURTHEST then
        found[#found + 1] = { kind = "intercept", target = goal, turns = turns, other = victor }
      end
    end
  end
end

--- The provinces from which they set out, if that took most of their army.
local function add_emptied(forces, invasions, found, listed)
  local me, away, emptied, unreached = forces.me, {}, {}, 0
  for _, march in ipairs(invasions) do away[march.land] = (away[march.land] or 0) + march.troops end
  for _, march in ipairs(invasions) do
    local foe, home = march.land, march.province
    if away[foe] > COMMITTED * foe.army and home.owner == foe and not listed[home] and not emptied[home] then
      emptied[home], unreached = true, unreached + 1
    end
  end
  if unreached == 0 then return end
  local reached, turns = search.abroad(me, function(province) return emptied[province] end, unreached, FURTHEST)
  for _, target in ipairs(reached) do
    listed[target] = true
    found[#found + 1] = { kind = "intercept", target = target, turns = turns[target], other = target.owner }
  end
end

--- Add the chances that the enemies' marches offer.
---@param forces Forces
---@param found Objective[]
---@param listed table<Province, true> The enemies' provinces that are among them already.
function intercept.add_objectives(forces, found, listed)
  if not settings.use.intercept then return end
  local invasions = {}
  for _, march in ipairs(forces:hostile_marches()) do
    if not forces.hostile[march.to.owner] then invasions[#invasions + 1] = march end
  end
  add_conquests(forces, invasions, found)
  add_emptied(forces, invasions, found, listed)
end

return intercept

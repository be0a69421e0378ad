-- Free land: bought or taken from its natives, whichever is cheaper.

local battle = require "toolkit.battle"
local terrain = require "toolkit.terrain"
local recruiting = require "recruiting"
local worth = require "worth"
local X = require("settings").x

-- The furthest that troops go for free land, in turns.
local FURTHEST = 4

local count_settle, count_conquer = mod.counter("economy", "settle"), mod.counter("economy", "conquer")

local expand = {}

local function label(option) return ("%s %s"):format(option.deed, option.province.name) end

local function settle(me, option)
  count_settle()
  return me:settle(option.province)
end

local function conquer(_, option)
  count_conquer()
  option.forces:send(option.team, option.troops)
  return true
end

--- The nearest team that is enough, or else all that there is. Barracks are built only if there are none near.
local function team_for(forces, province, troops)
  local team
  for turns = 1, FURTHEST do
    team = forces:team(province, turns)
    if team.standing >= troops then break end
  end
  return team
end

--- Add a way to get each free province within reach.
---@param forces Forces
---@param options Purchase[]
---@param frontier Province[]
---@param can_settle boolean
function expand.offer(forces, options, frontier, can_settle)
  local me, price = forces.me, recruiting.price()
  local settling = can_settle and me:price("settle") or math.huge
  local idle = 0
  for _, own in ipairs(me.provinces) do idle = idle + forces:spare(own) end
  for _, province in ipairs(frontier) do
    local claimant = province.owner or forces.future:at(province)
    if not claimant then
      local troops = battle.needed(me, province)
      -- Troops that stand idle are paid for already, and cost upkeep until they are spent.
      local fighting = (troops - math.min(idle, troops) * 0.5) * price
      local gain = worth.yield(province) * X.land * forces.weights.expand
      local option = { province = province, label = label, gain = gain }
      if settling <= fighting then
        option.deed, option.cost, option.gold, option.act = "settle", settling, settling, settle
      else
        option.deed, option.cost, option.troops, option.forces = "conquer", math.max(1, fighting), troops, forces
        option.act, option.ready = conquer, function()
          option.team = team_for(forces, province, troops)
          return option.team.troops >= troops, option.team.posts[1] == nil
        end
      end
      options[#options + 1] = option
    end
  end
end

--- The free provinces to think about, and whether they border ours.
---@param me Land
---@return Province[]
---@return boolean
function expand.frontier(me)
  local beside = terrain.frontier(me)
  if #beside > 0 or world.turn % 4 > 0 then return beside, true end
  return terrain.frontier(me, FURTHEST), false
end

return expand

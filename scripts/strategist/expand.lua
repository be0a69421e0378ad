-- Free land: bought or taken from its natives, whichever is cheaper.

local battle = require "toolkit.battle"
local goods = require "toolkit.goods"
local strength = require "toolkit.strength"
local terrain = require "toolkit.terrain"
local worth = require "toolkit.worth"
local decisions = require "decisions"

-- The furthest that troops go for free land, in turns.
local FURTHEST = 4
-- Troops that stand idle are paid for already, and cost upkeep until they are spent.
local IDLE_DISCOUNT = 0.5
-- Free land is worth more than its yield: it has room for mines, and a rival would take it.
local PROMISE = 1.5
-- Free land that does not border ours is looked for every so many turns.
local SURVEY_INTERVAL = 4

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

--- Find the nearest troops that are enough, or else all that there are.
local function check_conquest(option)
  local forces, team = option.forces, nil
  for turns = 1, FURTHEST do
    team = forces:team(option.province, turns)
    option.troops = battle.needed(forces.me, option.province, nil, nil, forces:bonus(option.province, turns))
    if team.standing >= option.troops then break end
  end
  option.team = team
  if not team.posts[1] then return "out of reach" end
  return team.standing >= option.troops and "free" or team.troops >= option.troops and "affordable" or "dear"
end

--- Add the cheaper way to get each free province that nobody is about to take.
---@param forces Forces
---@param options Purchase[]
---@param frontier Province[]
---@param can_settle boolean
function expand.offer(forces, options, frontier, can_settle)
  local me, price, idle = forces.me, strength.soldier(forces.me).price, 0
  local settling = can_settle and not goods.veto(me, "settle") and me:price("settle") or math.huge
  for _, own in ipairs(me.provinces) do idle = idle + forces:spare(own) end
  for _, province in ipairs(frontier) do
    if not forces.future:at(province) then
      local troops = battle.needed(me, province)
      local fighting = (troops - math.min(idle, troops) * IDLE_DISCOUNT) * price
      local gain = worth.yield(province) * PROMISE * forces.weights.expand
      local settles = settling <= fighting and not me:forbidden("settle", province)
      local option = { province = province, label = label, gain = gain, cost = settles and settling or fighting }
      option.decision = decisions.settle
      if settles then
        option.deed, option.act = "settle", settle
      else
        option.deed, option.act, option.check = "conquer", conquer, check_conquest
        option.troops, option.forces, option.may_be_free = troops, forces, idle >= troops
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
  if #beside > 0 or world.turn % SURVEY_INTERVAL > 0 then return beside, true end
  return terrain.frontier(me, FURTHEST), false
end

return expand

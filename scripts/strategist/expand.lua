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

local count_settle, count_conquer = mod.counter("economy", "settle"), mod.counter("economy", "conquer")

local expand = {}

local function label(option) return ("%s %s"):format(option.deed, option.province.name) end

local function settle(me, option)
  count_settle()
  option.prospect.is_taken = true
  return me:settle(option.province)
end

local function conquer(_, option)
  count_conquer()
  option.prospect.is_taken = true
  option.forces:send(option.team, option.troops)
  return true
end

--- Find the nearest troops that are enough, or else all that there are.
local function check_conquest(option)
  local forces, province, team = option.forces, option.province, nil
  for turns = 1, FURTHEST do
    team = forces:team(province, turns)
    if team.standing >= option.prospect.troops then break end
  end
  if not team.posts[1] then return "out of reach" end
  option.team, option.troops = team, battle.needed(forces.me, province, nil, nil, forces:bonus(province, team.turns))
  return team.standing >= option.troops and "free" or team.troops >= option.troops and "affordable" or "dear"
end

---@class FreeLand
---@field province Province
---@field troops integer About as many as would take it.
---@field gain number Gold each turn.
---@field is_taken boolean?

--- The provinces of the frontier that nobody is about to take.
---@param forces Forces
---@param frontier Province[]
---@return FreeLand[]
function expand.prospects(forces, frontier)
  local prospects, soldier = {}, battle.attack(forces.me, 1)
  for _, province in ipairs(frontier) do
    if not (forces.future:incoming(province)[1] and forces.future:at(province)) then
      local troops = battle.defence(nil, province.army, province) // soldier + 1
      local gain = worth.yield(province) * PROMISE * forces.weights.expand
      prospects[#prospects + 1] = { province = province, troops = troops, gain = gain }
    end
  end
  return prospects
end

--- Add the cheaper way to get each of them.
---@param forces Forces
---@param options Purchase[]
---@param prospects FreeLand[]
---@param can_settle boolean
function expand.offer(forces, options, prospects, can_settle)
  local me, price, idle = forces.me, strength.soldier(forces.me).price, 0
  local settling = can_settle and not goods.veto(me, "settle") and me:price("settle") or math.huge
  for _, own in ipairs(me.provinces) do idle = idle + forces:spare(own) end
  for _, prospect in ipairs(prospects) do
    local province, troops = prospect.province, prospect.troops
    local fighting = (troops - math.min(idle, troops) * IDLE_DISCOUNT) * price
    local option = {
      prospect = prospect, province = province, label = label, gain = prospect.gain, decision = decisions.settle,
    }
    if settling <= fighting and not me:forbidden("settle", province) then
      option.deed, option.cost, option.act = "settle", settling, settle
    else
      option.deed, option.cost, option.act, option.check = "conquer", fighting, conquer, check_conquest
      option.forces, option.may_be_free = forces, idle >= troops
    end
    options[#options + 1] = not prospect.is_taken and option or nil
  end
end

--- The free provinces to think about, and whether they border ours.
---@param me Land
---@param looks_afar boolean Whether to search further, if none do.
---@return Province[]
---@return boolean
function expand.frontier(me, looks_afar)
  local beside = terrain.frontier(me)
  if beside[1] or not looks_afar then return beside, true end
  return terrain.frontier(me, FURTHEST), false
end

return expand

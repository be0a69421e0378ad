-- Recruiting where there are several kinds of unit. An AI says how it rates a kind, and this does the rest.

local choose = require "choose"
local goods = require "goods"
local kinds = require "kinds"
local research = require "research"
local terrain = require "terrain"

-- A kind whose strength costs this many times that of the plain one is never worth having.
local DEAREST = 2.5
-- Goods must last for so many turns of a new unit's upkeep.
local SUPPLIED_TURNS = 15
-- Upkeep is quoted for this many troops.
local QUOTED = 10000

local muster = {}

--- What an AI is told of a kind.
---@class Recruit
---@field kind string
---@field unit Unit
---@field price number Of one `troop_unit`, with its goods at their worth.
---@field share number Of the land's own troops, those of this kind.
---@field beats number Of its foes' troops, those that this kind beats.
---@field foes Units

--- Gives the terms of a kind's score. The highest is raised first, as far as it can be paid for.
---@alias Rating fun(me: Land, recruit: Recruit, province: Province): Term[]

--- The troops of its enemies; in peace, of the land that it plans to fight; or else of the natives beside it, or
--- of its neighbours.
---@param me Land
---@return Units
function muster.foes(me)
  local found, target = {}, me.memory.target
  for _, free in ipairs(not (me.enemies[1] or target) and terrain.frontier(me) or {}) do
    if free.army > 0 then kinds.add(found, free.units) end
  end
  if kinds.total(found) > 0 then return found end
  for _, other in ipairs(me.enemies[1] and me.enemies or target and { world.land(target) } or me.neighbours) do
    if me:relation(other) ~= "alliance" then kinds.add(found, other.units) end
  end
  return found
end

local function price_of(kind)
  local gold = world.units[kind].cost
  for name, amount in pairs(world.costs[kind] or {}) do gold = gold + amount * world.resources[name].worth end
  return gold
end

--- The most troops of a kind that it can pay for and keep supplied, and what stops it at none.
local function most_of(me, kind)
  local unit, step = world.units[kind], world.rules.troop_unit
  local count, lacking = goods.suffice_for(me, kind)
  if unit.cost > 0 and me.gold // unit.cost < count then count, lacking = me.gold // unit.cost, "gold" end
  local troops = math.min(count, me.population) * step
  local rates = world.upkeeps[kind]
  for _, name in ipairs(rates and goods.names or {}) do
    local supplied = rates[name]
      and (me.balance[name] + me.stocks[name] // SUPPLIED_TURNS) * QUOTED // rates[name] // step * step
    if supplied and supplied < troops then troops, lacking = math.max(0, supplied), name end
  end
  return troops, troops == 0 and "a lack of " .. (lacking or "people") or nil
end

local function recruits_for(me)
  local recruits, foes, plain = {}, muster.foes(me), world.plain_unit
  local everyone, usual = math.max(1, kinds.total(foes)), price_of(plain) / world.units[plain].strength
  for at, kind in ipairs(kinds.names) do
    local unit, beaten = world.units[kind], 0
    for _, victim in ipairs(unit.beats) do beaten = beaten + (foes[victim] or 0) end
    local recruit = { kind = kind, unit = unit, price = price_of(kind), foes = foes, beats = beaten / everyone }
    recruit.veto = usual > 0 and recruit.price / unit.strength > DEAREST * usual and "its price"
      or not research.is_open(me, unit) and "a lack of technology" or nil
    recruits[at] = recruit
  end
  return recruits
end

local function label(option) return "recruit " .. option.kind end

local function options_for(me, province, rate, recruits)
  local options, units, army = {}, me.units, math.max(1, me.army)
  for _, recruit in ipairs(recruits) do
    if me.traced or not recruit.veto then
      recruit.share = units[recruit.kind] / army
      local terms = rate(me, recruit, province)
      options[#options + 1] = choose.summed { kind = recruit.kind, label = label, terms = terms, bar = recruit.veto }
    end
  end
  return options
end

-- A land rates the kinds once in its turn for each sort of ground.
local rated = {}

local function rated_for(me, province, rate)
  if rated.land ~= me or rated.turn ~= world.turn or rated.rate ~= rate then
    rated = { land = me, turn = world.turn, rate = rate, recruits = recruits_for(me), by_ground = {} }
  end
  local ground = province.terrain or ""
  local options = rated.by_ground[ground] or options_for(me, province, rate, rated.recruits)
  rated.by_ground[ground] = options
  for _, option in ipairs(options) do option.veto = option.bar end
  return options
end

---@type Rating
local function by_counter(_, recruit)
  return {
    { label = "the foes that it beats", value = 100 * recruit.beats },
    { label = "having many already", value = -50 * recruit.share },
  }
end

--- Gives how many came.
local function order(me, province, troops, kind, reason)
  local before, terms = me.army, kinds.exist and { kind = kind } or nil
  if province then
    me:recruit(province, troops, terms, reason)
  elseif not me:raise_army(troops, terms, reason) and me:forbidden("raise_army", troops, terms) then
    for _, own in ipairs(me.provinces) do
      local batch = own.buildings.barracks > 0 and math.min(troops - (me.army - before), me:levy(own)) or 0
      if batch > 0 then me:recruit(own, batch, terms, reason) end
    end
  end
  return me.army - before
end

--- Recruit up to so many troops. With only one kind of unit, it is just the order.
---@param me Land
---@param province Province? Nil for all its barracks.
---@param troops integer In whole units.
---@param reason string?
---@param rate Rating? Default: whatever beats the most of its foes.
---@return integer raised
function muster.recruit(me, province, troops, reason, rate)
  if not (kinds.exist or goods.names[1]) then return order(me, province, troops, nil, reason) end
  local options, raised, chosen = rated_for(me, province or me.capital, rate or by_counter), 0, {}
  while raised < troops do
    local best = choose.best(options, -math.huge)
    if not best then break end
    local most, veto = most_of(me, best.kind)
    local batch = math.min(troops - raised, most)
    local came = batch > 0 and order(me, province, batch, best.kind, reason) or 0
    raised, chosen[#chosen + 1] = raised + came, came > 0 and best or nil
    -- Its barracks have no more room.
    if came < batch then break end
    best.veto, best.is_used_up = veto or "it has raised all it could", not veto
  end
  for _, option in ipairs(options) do
    if option.is_used_up then option.veto, option.is_used_up = nil, nil end
  end
  choose.report(me, "chooses what to recruit", options, chosen)
  return raised
end

return muster

-- Attacks: only where it can win, and then hold what it has won against the troops beside it.

local battle = require "toolkit.battle"
local difficulties = require "modding.difficulties"
local lands = require "toolkit.lands"
local terrain = require "toolkit.terrain"
local wishes = require "modding.wishes"

local borders, motives = terrain.borders, wishes.decisions.attack

local attacks = {}

--- The largest garrison of an opponent beside `province`, other than that in `except`.
local function largest_beside(province, opposed, except)
  local largest, beside = 0, borders[province]
  for at = 1, #beside do
    local other = beside[at]
    if opposed[other.owner] and other ~= except and other.army > largest then largest = other.army end
  end
  return largest
end

--- The troops that could go from each of our provinces beside `target`, and still leave it guarded.
local function forces_against(me, target, opposed)
  local forces, total, army, beside = {}, 0, difficulties.level.army, borders[target]
  local guard, smallest = army.guard, me.army * army.smallest_march
  for at = 1, #beside do
    local own = beside[at]
    if own.owner == me and own.army > smallest then
      local troops = own.army - math.min(math.floor(own.army * guard), largest_beside(own, opposed, target))
      forces[#forces + 1], total = { from = own, troops = troops }, total + troops
    end
  end
  return forces, total
end

--- The forces with which we can take a province from `base`, and hold it; nil if we cannot. A bold attack needs only
--- to win. `battle.needed` counts forts, trenches and the supply of the base.
local function assault(me, base, target, opposed, is_bold)
  local forces, total = forces_against(me, target, opposed)
  local margin = is_bold and 1 or difficulties.level.army.margin
  local spare = total / margin - (is_bold and 0 or largest_beside(target, opposed))
  return spare > 0 and spare >= battle.needed(me, target, nil, nil, base.modifiers.attack) and forces or nil
end

--- Its own provinces come before any others, and rich ones before poor.
local function worth(me, target)
  local plain = (1 + target.richness) * (target.sovereign == me and 10 or 1)
  return motives[1] and plain * (1 + motives:points(me, target) / 100) or plain
end

local function attack_from(me, base, opposed, spared, is_bold)
  local best, best_forces, to_beat = nil, nil, 0
  for _, target in ipairs(borders[base]) do
    local value = opposed[target.owner] and not (spared[target] or spared[target.owner]) and worth(me, target) or 0
    local forces = value > to_beat and assault(me, base, target, opposed, is_bold)
    if forces then best, best_forces, to_beat = target, forces, value end
  end
  if not best then return end
  spared[best] = true
  for _, force in ipairs(best_forces) do me:march(force.from, best, force.troops) end
end

--- Troops with no way home waste away, so they have nothing to lose by breaking out.
local function is_cut_off(me, own)
  if own.sovereign == me or own.modifiers.attack >= 0 then return false end
  local terms = own.modifier_terms.attack
  return terms ~= nil and terms.cut_off ~= nil
end

--- From each garrison that is large enough, attack the best province beside it that it can take.
---@param me Land
---@param opposed table<Land, true> Its enemies.
---@param spared table<Land|Province, boolean> Those that it leaves alone in this turn. Each target is added.
---@param is_bold boolean?
function attacks.launch(me, opposed, spared, is_bold)
  local smallest = me.army * difficulties.level.army.smallest_attack
  for _, own in ipairs(me.provinces) do
    if own.army > smallest then attack_from(me, own, opposed, spared, is_bold or is_cut_off(me, own)) end
  end
end

--- With no common border: from where, to where and with how many troops; nil until they are enough.
function attacks.expedition(me, enemy, is_bold)
  local base, shares = me.capital, difficulties.level.expedition
  for _, own in ipairs(me.provinces) do
    if own.army > base.army then base = own end
  end
  local troops = math.floor(base.army * shares.takes)
  local least = math.max(me.army * shares.of_ours, is_bold and 0 or enemy.army * shares.of_theirs)
  if troops < math.floor(least) then return nil end
  local landing, fewest = nil, troops / difficulties.level.army.margin
  for _, province in ipairs(me:approaches(enemy)) do
    local needed = battle.needed(me, province, nil, nil, base.modifiers.attack)
    if needed < fewest and worth(me, province) > 0 then landing, fewest = province, needed end
  end
  return landing and base, landing, troops
end

--- Whether a war on `enemy` could begin with an attack. If the player leads its armies, it cannot tell, and hopes so.
function attacks.can_strike(me, enemy)
  if me.withheld.armies then return true end
  if not lands.is_neighbour(me, enemy) then return attacks.expedition(me, enemy) ~= nil end
  local opposed, smallest = { [enemy] = true }, me.army * difficulties.level.army.smallest_attack
  for _, own in ipairs(me.provinces) do
    for _, target in ipairs(own.army > smallest and borders[own] or {}) do
      if target.owner == enemy and assault(me, own, target, opposed) then return true end
    end
  end
  return false
end

return attacks

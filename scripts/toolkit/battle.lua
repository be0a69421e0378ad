-- The engine's battles, worked out beforehand. Exact, except where the engine would roll dice.

local kinds = require "kinds"

local world, max, scaled = world, math.max, kinds.scaled

local battle = {}

--- Stands for the natives wherever a land is expected.
local NATIVES = false

--- `here` is what a province adds.
local function percent(land, role, here)
  local own = land and 100 + land.modifiers[role] or 100
  local total = (own > 0 and own or 0) + here
  return total > 1 and total or 1
end

local function at_war(land, other) return not land or not other or land:relation(other) == "war" end

--- The strength with which a land's troops attack.
---@param land Land
---@param troops integer
---@param bonus integer? The `attack` modifier of the province from which they set out.
---@return integer
function battle.attack(land, troops, bonus) return troops * percent(land, "attack", bonus or 0) * 100 end

--- The strength with which a land's troops defend a province.
---@param land Land? Nil for natives.
---@param troops integer
---@param province Province
---@param dug integer? How much more than now they will be entrenched by then.
---@return integer
function battle.defence(land, troops, province, dug)
  local walls = 100 + world.rules.fort_defence * province.buildings.fort
  return troops * percent(land, "defence", province.modifiers.defence + (dug or 0)) * walls
end

--- The mix of a land's troops in a province. If it has none there, that of all its troops.
local function mix_in(province, land)
  if land == (province.owner or NATIVES) and province.army > 0 then return province.units end
  return land and (province.guests[land] and province.guest_units[land] or land.units) or nil
end

--- With several kinds of unit, each side's strength depends on the other's mix, so the estimate is tried.
local function needed_of_mix(land, province, defenders, bonus, mix, dug)
  local terrain, faced = province.terrain, {}
  for _, units in pairs(defenders) do kinds.add(faced, units) end
  local function strengths(troops)
    local ours, defence = kinds.portion(mix, troops), 0
    for holder, units in pairs(defenders) do
      defence = defence + battle.defence(holder or nil, kinds.might(units, ours, terrain), province, dug)
    end
    return battle.attack(land, kinds.might(ours, faced, terrain), bonus), defence
  end
  local troops = max(10000, kinds.total(faced))
  local attack, defence = strengths(troops)
  troops = scaled(troops, defence, attack)
  repeat
    troops = troops + 1 + troops // 1000
    attack, defence = strengths(troops)
  until attack > defence
  return troops
end

--- The fewest troops that take a province, in one blow and with no help. It need not be at war yet.
---@param land Land The attacker.
---@param province Province
---@param garrison integer? The owner's troops. Default: those there now, and its guests who would fight.
---@param owner Land|false|nil Whose they are; false for natives. Default: the present owner.
---@param bonus integer? As for `battle.attack`.
---@param mix Units? Of the attackers. Default: `kinds.at_hand`. With kinds, the answer may be 0.1% too high.
---@param theirs Units? Of the garrison. Default: as it is now.
---@param dug integer? As for `battle.defence`.
---@return integer
function battle.needed(land, province, garrison, owner, bonus, mix, theirs, dug)
  if owner == nil then owner = province.owner end
  local troops, holder = garrison or province.army, owner or NATIVES
  local strength = battle.defence(owner, troops, province, dug)
  local defenders = kinds.exist and { [holder] = kinds.portion(theirs or mix_in(province, holder), troops) }
  for _, ally in ipairs(not garrison and owner and owner.allies or {}) do
    local guests = province.guests[ally]
    if guests and at_war(ally, land) then
      strength = strength + battle.defence(ally, guests, province, dug)
      if defenders then defenders[ally] = province.guest_units[ally] end
    end
  end
  if defenders and strength > 0 then
    return needed_of_mix(land, province, defenders, bonus, mix or kinds.at_hand(land, province), dug)
  end
  return strength // battle.attack(land, 1, bonus) + 1
end

--- What is left of troops of some strength after they meet another.
---@param troops integer
---@param strength integer Theirs.
---@param against integer The strongest foe's.
---@return integer
function battle.survivors(troops, strength, against)
  if strength <= against then return 0 end
  local left, rest = scaled(troops, strength - against, strength)
  return rest > 0 and left + 1 or left
end

--- The chance that an attack wins, over every throw of the dice of `battle_luck`.
---@param attack number A strength.
---@param defence number A strength.
---@return number
function battle.chance(attack, defence)
  local luck = world.rules.battle_luck
  if luck == 0 or defence == 0 then return attack > defence and 1 or 0 end
  local throws, wins = 2 * luck + 1, 0
  for ours = 100 - luck, 100 + luck do
    local beaten = math.ceil(attack * ours / defence) - (100 - luck)
    wins = wins + max(0, math.min(throws, beaten))
  end
  return wins / (throws * throws)
end

-- A side is a list of { land, troops }, with its `size` and `strength`.

local function join(side, land, troops, strength)
  side[#side + 1] = { land = land, troops = troops }
  side.size, side.strength = (side.size or 0) + troops, (side.strength or 0) + strength
end

local function any_member(side, test)
  for _, member in ipairs(side) do
    if test(member.land) then return true end
  end
  return false
end

local function fights(side, land)
  return any_member(side, function(member) return at_war(member, land) end)
end

local function largest_first(troops)
  local list = {}
  for land, count in pairs(troops) do list[#list + 1] = { land = land, troops = count } end
  table.sort(list, function(a, b) return a.troops > b.troops end)
  return list
end

--- An attacker joins the first side on which everyone is its ally.
local function add_attacker(sides, land, troops, strength)
  local function is_stranger(member) return land:relation(member) ~= "alliance" end
  local at = 2
  while sides[at] and any_member(sides[at], is_stranger) do at = at + 1 end
  sides[at] = sides[at] or {}
  join(sides[at], land, troops, strength)
end

--- Share a side's survivors in proportion. The largest remainders get what is left over.
local function share_out(side, total, left)
  local claims, unshared = {}, total
  for at, member in ipairs(side) do
    local share, rest = scaled(total, member.troops, max(1, side.size))
    left[member.land], unshared, claims[at] = share, unshared - share, { land = member.land, rest = rest }
  end
  table.sort(claims, function(a, b) return a.rest > b.rest end)
  for at = 1, unshared do left[claims[at].land] = left[claims[at].land] + 1 end
end

local function survivors_of(sides)
  local left = {}
  for _, side in ipairs(sides) do
    local against = 0
    for _, other in ipairs(sides) do
      if other ~= side and any_member(other, function(land) return fights(side, land) end) then
        against = max(against, other.strength)
      end
    end
    share_out(side, battle.survivors(side.size, side.strength, against), left)
  end
  return left
end

--- Who stands in a province.
---@class Holding
---@field owner Land?
---@field army integer
---@field dug integer? As for `battle.defence`.
---@field guests table<Land, integer>?
---@field mixes table<Land|false, Units>? With kinds of unit: each land's there, attackers' too. Default: as now.

--- By land, what each party's troops count for. It brings the holding's mixes to their exact numbers.
local function mights(province, holding, defenders, attackers)
  local mixes, totals, found = holding.mixes or {}, { {}, {} }, {}
  local parties = { defenders, attackers }
  holding.mixes = mixes
  for at, party in ipairs(parties) do
    for land, troops in pairs(party) do
      local mix = mixes[land] or at == 1 and mix_in(province, land) or land and kinds.at_hand(land, province) or nil
      mixes[land] = kinds.portion(mix, troops)
      kinds.add(totals[at], mixes[land])
    end
  end
  for at, party in ipairs(parties) do
    for land in pairs(party) do found[land] = kinds.might(mixes[land], totals[3 - at], province.terrain) end
  end
  return found
end

--- One attacker against the owner alone: nearly every battle, so it is kept quick.
---@param province Province
---@param holding Holding Changed to what the battle leaves. It has no guests.
---@param land Land
---@param troops integer
---@param bonus integer?
function battle.duel(province, holding, land, troops, bonus)
  local ours, theirs = troops, holding.army
  if kinds.exist then
    local owner = holding.owner or NATIVES
    holding.mixes = holding.mixes or {}
    local mixes, terrain = holding.mixes, province.terrain
    mixes[owner] = kinds.portion(mixes[owner] or mix_in(province, owner), theirs)
    mixes[land] = kinds.portion(mixes[land] or kinds.at_hand(land, province), ours)
    ours, theirs = kinds.might(mixes[land], mixes[owner], terrain), kinds.might(mixes[owner], mixes[land], terrain)
  end
  local attack, defence = battle.attack(land, ours, bonus), battle.defence(holding.owner, theirs, province, holding.dug)
  if attack > defence then
    holding.owner, holding.army = land, battle.survivors(troops, attack, defence)
  else
    holding.army = battle.survivors(holding.army, defence, attack)
  end
end

--- Any battle for a province, with allies and rivals on every side.
---@param province Province
---@param holding Holding Changed to what the battle leaves.
---@param attackers table<Land, integer>
---@param bonuses table<Land, integer>? Each one's, as for `battle.attack`.
---@return table<Land, integer> homeward Survivors who may not stay.
function battle.fight(province, holding, attackers, bonuses)
  local owner, ranked, defence = holding.owner or NATIVES, largest_first(attackers), {}
  local sides, standing, defenders, order = { defence }, {}, { [owner] = holding.army }, { owner }
  for guest, troops in pairs(holding.guests or {}) do
    standing[guest] = troops
    if fights(ranked, guest) then defenders[guest], order[#order + 1] = troops, guest end
  end
  local might = kinds.exist and mights(province, holding, defenders, attackers)
  for _, land in ipairs(order) do
    join(defence, land, defenders[land], battle.defence(land or nil, (might or defenders)[land], province, holding.dug))
  end
  for _, member in ipairs(ranked) do
    local land = member.land
    add_attacker(sides, land, member.troops, battle.attack(land, (might or attackers)[land], bonuses and bonuses[land]))
  end

  local left, most = survivors_of(sides), 0
  holding.army, left[owner] = left[owner], nil
  for land, troops in pairs(left) do
    standing[land] = troops > 0 and troops or nil
    if attackers[land] and troops > most then holding.owner, holding.army, most = land, troops, troops end
  end

  local homeward = {}
  holding.guests = nil
  for land, troops in pairs(standing) do
    if land:relation(holding.owner) == "alliance" then
      holding.guests = holding.guests or {}
      holding.guests[land] = troops
    elseif land ~= holding.owner then
      homeward[land] = troops
    end
  end
  return homeward
end

return battle

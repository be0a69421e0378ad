-- The engine's battles, worked out beforehand. Exact, except where the engine would roll dice.

local world, floor, max = world, math.floor, math.max

local battle = {}

--- Stands for the natives wherever a land is expected.
local NATIVES = false

--- a × b // c and its remainder, even where a × b overflows: the error of the estimate is small,
--- so the wrapped difference is the true one.
local function scaled(a, b, c)
  local estimate = floor(a * (b / c))
  local rest = a * b - estimate * c
  return estimate + rest // c, rest % c
end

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
---@return integer
function battle.defence(land, troops, province)
  local walls = 100 + world.rules.fort_defence * province.buildings.fort
  return troops * percent(land, "defence", province.modifiers.defence) * walls
end

--- The fewest troops that take a province, in one blow and with no help. It need not be at war yet.
---@param land Land The attacker.
---@param province Province
---@param garrison integer? The owner's troops. Default: those there now, and its guests who would fight.
---@param owner Land|false|nil Whose they are; false for natives. Default: the present owner.
---@param bonus integer? As for `battle.attack`.
---@return integer
function battle.needed(land, province, garrison, owner, bonus)
  if owner == nil then owner = province.owner end
  local strength = battle.defence(owner, garrison or province.army, province)
  for _, ally in ipairs(not garrison and owner and owner.allies or {}) do
    local guests = province.guests[ally]
    if guests and at_war(ally, land) then strength = strength + battle.defence(ally, guests, province) end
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
local function add_attacker(sides, land, troops, bonus)
  local function is_stranger(member) return land:relation(member) ~= "alliance" end
  local at = 2
  while sides[at] and any_member(sides[at], is_stranger) do at = at + 1 end
  sides[at] = sides[at] or {}
  join(sides[at], land, troops, battle.attack(land, troops, bonus))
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
---@field guests table<Land, integer>?

--- One attacker against the owner alone: nearly every battle, so it is kept quick.
---@param province Province
---@param holding Holding Changed to what the battle leaves. It has no guests.
---@param land Land
---@param troops integer
---@param bonus integer?
function battle.duel(province, holding, land, troops, bonus)
  local attack, defence = battle.attack(land, troops, bonus), battle.defence(holding.owner, holding.army, province)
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
  local sides, standing = { defence }, {}
  join(defence, owner, holding.army, battle.defence(holding.owner, holding.army, province))
  for guest, troops in pairs(holding.guests or {}) do
    standing[guest] = troops
    if fights(ranked, guest) then join(defence, guest, troops, battle.defence(guest, troops, province)) end
  end
  for _, each in ipairs(ranked) do add_attacker(sides, each.land, each.troops, bonuses and bonuses[each.land]) end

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

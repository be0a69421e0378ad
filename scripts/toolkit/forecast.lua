-- What the marches under way will do to each province. It is exactly what the engine will do, if no
-- order is given, every march reaches its goal, no relation or modifier changes, and no dice are rolled.
-- The marches that others order in this turn are hidden, and so are left out.
-- Desertion is foreseen as treasury.lua says, which is close and not exact.
--
-- A turn here is the end of that turn: `world.turn` means "after this turn's battles".

local battle = require "battle"
local fronts = require "fronts"
local kinds = require "kinds"
local terrain = require "terrain"
local timetable = require "timetable"
local treasury = require "treasury"

local world, insert = world, timetable.insert

local forecast = {}

local NONE = {}
local FOR_GOOD = math.maxinteger
local MORE_THAN_ANY_ARMY = 1 << 40
-- One part in so many.
local MIXED_MARGIN = 50

---@class Forecast
---@field private arrivals table<Province, table[]|false> Each is { land, troops, arrival, attack, mix }, soonest first.
local Forecast = {}
Forecast.__index = Forecast

local function added(troops_by_land, land, troops)
  troops_by_land = troops_by_land or {}
  troops_by_land[land] = (troops_by_land[land] or 0) + troops
  return troops_by_land
end

local function holding_now(province)
  local owner = province.owner
  local holding = { owner = owner, army = province.army, paid = world.turn - 1, dug = 0 }
  local allies, guests = owner and owner.allies or NONE, province.guests
  for at = 1, #allies do
    local ally = allies[at]
    if guests[ally] then holding.guests = added(holding.guests, ally, guests[ally]) end
  end
  if kinds.exist then
    holding.mixes = { [owner or false] = province.units }
    for guest in pairs(holding.guests or NONE) do holding.mixes[guest] = province.guest_units[guest] end
  end
  return holding
end

--- Stir those who arrive into their land's mix there. `present` is how many it has there already.
local function mingle(holding, arrival, present)
  local mixes, land = holding.mixes, arrival.land
  mixes[land] = kinds.add(kinds.portion(mixes[land], present or 0), kinds.portion(arrival.mix, arrival.troops))
end

--- Let time pass up to the end of a turn: troops dig in, waste away if cut off, and desert if unpaid.
local function wait(province, holding, turn)
  local owner, from = holding.owner, holding.paid
  if turn <= from then return end
  holding.paid = turn
  fronts.wait(province, holding, turn - from)
  if owner then holding.army = treasury.staying(owner, holding.army, from, turn) end
  if not holding.guests then return end
  for guest, troops in pairs(holding.guests) do holding.guests[guest] = treasury.staying(guest, troops, from, turn) end
end

--- A province that is freed by a land at peace with its sovereign goes back at once. Gives who is then sent home.
local function give_back(province, holding, attackers, homeward)
  local victor, sovereign = holding.owner, holding.sovereign or province.sovereign
  holding.sovereign = sovereign or victor
  if not sovereign or victor == sovereign or victor:relation(sovereign) == "war" then return homeward end
  local standing = added(holding.guests, victor, holding.army)
  for land in pairs(attackers) do
    if homeward and homeward[land] then standing[land], homeward[land] = homeward[land], nil end
  end
  holding.owner, holding.army, holding.guests = sovereign, standing[sovereign] or 0, nil
  for land, troops in pairs(standing) do
    if land:relation(sovereign) == "alliance" then
      holding.guests = added(holding.guests, land, troops)
    elseif land ~= sovereign then
      homeward = added(homeward, land, troops)
    end
  end
  return homeward
end

--- Play `arrivals[first..last]`, which share a turn. Gives the troops that are sent home, if any.
local function play_turn(province, holding, arrivals, first, last)
  local attackers, bonuses, attacker, several, homeward, returned
  for at = first, last do
    local each, owner = arrivals[at], holding.owner
    local land, troops = each.land, each.troops
    local relation = owner and land:relation(owner) or "war"
    if holding.mixes and not each.returning then
      local fellows = relation == "war" and attackers or relation == "alliance" and holding.guests or homeward
      mingle(holding, each, land == owner and holding.army or fellows and fellows[land])
    end
    if each.returning then
      returned = true
    elseif land == owner then
      holding.army = holding.army + troops
    elseif relation == "war" then
      attackers, several, attacker = added(attackers, land, troops), several or attacker and attacker ~= land, land
      if each.attack ~= 0 then bonuses = added(bonuses, land, troops * each.attack) end
    elseif relation == "alliance" then
      holding.guests = added(holding.guests, land, troops)
    else
      homeward = added(homeward, land, troops)
    end
  end
  if bonuses then
    for land, sum in pairs(bonuses) do bonuses[land] = sum // math.max(1, attackers[land]) end
  end
  local holder = holding.owner
  if several or attacker and holding.guests then
    for land, troops in pairs(battle.fight(province, holding, attackers, bonuses)) do
      homeward = added(homeward, land, troops)
    end
  elseif attacker then
    battle.duel(province, holding, attacker, attackers[attacker], bonuses and bonuses[attacker])
  end
  if holding.owner ~= holder then
    homeward = give_back(province, holding, attackers, homeward)
    fronts.capture(province, holding)
  end
  -- Troops sent home from elsewhere come in after the turn's last battle.
  for at = first, returned and last or 0 do
    local each = arrivals[at]
    if each.returning and each.land == holding.owner then
      if holding.mixes then mingle(holding, each, holding.army) end
      holding.army = holding.army + each.troops
    end
  end
  return homeward
end

--- Play up to a turn. After each turn with arrivals, `stop(turn, homeward)` may end it early.
local function play(province, holding, arrivals, final_turn, stop)
  local first = 1
  while arrivals[first] and arrivals[first].arrival <= final_turn do
    local turn, last = arrivals[first].arrival, first
    while arrivals[last + 1] and arrivals[last + 1].arrival == turn do last = last + 1 end
    wait(province, holding, turn - 1)
    local homeward = play_turn(province, holding, arrivals, first, last)
    if stop and stop(turn, homeward) then return turn end
    first = last + 1
  end
end

--- Count on a march that was ordered after the forecast was made, or suppose one.
--- Garrisons are always read afresh, so what has left or been recruited since is already known.
---@param land Land
---@param province Province Its goal.
---@param troops integer
---@param turn integer When it arrives.
---@param bonus integer? The `attack` modifier of the province from which it sets out.
---@param mix Units? Their kinds. Default: `kinds.at_hand`.
function Forecast:expect(land, province, troops, turn, bonus, mix)
  mix = mix or kinds.exist and kinds.at_hand(land, province) or nil
  local arrival = { land = land, troops = troops, arrival = turn, attack = bonus or 0, mix = mix }
  self.arrivals[province] = insert(self.arrivals[province] or {}, arrival)
end

--- The marches bound for a province, soonest first. Do not change the list.
---@param province Province
---@return { land: Land, troops: integer, arrival: integer }[]
function Forecast:incoming(province) return self.arrivals[province] or NONE end

--- Who holds a province at the end of a turn, and with how many troops of its own.
---@param province Province
---@param turn integer? Default: once every march has arrived.
---@return Land? owner
---@return integer garrison
---@return table<Land, integer>? guests
function Forecast:at(province, turn)
  local holding = holding_now(province)
  play(province, holding, self.arrivals[province] or NONE, turn or FOR_GOOD)
  if turn then wait(province, holding, turn) end
  return holding.owner, holding.army, holding.guests
end

--- A land's gold and its whole army at the end of a turn, if it fights no battle and buys nothing.
---@param land Land
---@param turn integer
---@return integer gold
---@return integer army
function Forecast.treasury(_, land, turn) return treasury.at(land, turn) end

--- The kinds of the garrison that `at` gives.
---@param province Province
---@param turn integer?
---@return Units
function Forecast:units(province, turn)
  local holding = holding_now(province)
  play(province, holding, self.arrivals[province] or NONE, turn or FOR_GOOD)
  if turn then wait(province, holding, turn) end
  return kinds.portion(holding.mixes and holding.mixes[holding.owner or false], holding.army)
end

--- When a province first changes hands, to whom, and how many troops the victor has left.
---@param province Province
---@return integer? turn Nil if it is held throughout.
---@return Land? victor
---@return integer? garrison
function Forecast:falls(province)
  if not self.arrivals[province] then return nil end
  local holding, owner = holding_now(province), province.owner
  local turn = play(province, holding, self.arrivals[province], FOR_GOOD, function() return holding.owner ~= owner end)
  if turn then return turn, holding.owner, holding.army end
end

--- The smallest garrison that a land has there from one turn to another. Nil if it does not hold it throughout,
--- for itself or for the friend that it has freed it for.
local function lowest_garrison(province, holding, arrivals, land, turn, final_turn)
  local lowest, sovereign = math.maxinteger, province.sovereign
  local keeper = sovereign and sovereign ~= land and land:relation(sovereign) ~= "war" and sovereign or land
  local lost = play(province, holding, arrivals, final_turn, function(now)
    if now < turn then return false end
    lowest = math.min(lowest, keeper == land and holding.army or (holding.guests or NONE)[land] or 0)
    return holding.owner ~= keeper
  end)
  return not lost and lowest or nil
end

--- The fewest troops that are enough, or nil if `most` are not. `left(troops)` is nil for too few, and otherwise
--- how many were never needed. Losses hardly depend on one's own numbers, so that makes a close first guess.
--- With several kinds of unit they do, and the answer may be a little too high.
local function fewest(most, left)
  if left(0) then return 0 end
  local unneeded = left(most)
  if not unneeded then return nil end
  local too_few, plenty, guess = 0, most, math.max(1, most - unneeded)
  local margin = kinds.exist and 1 + guess // MIXED_MARGIN or 1
  local stride = margin
  while plenty - too_few > margin do
    if guess <= too_few or guess >= plenty then guess = (too_few + plenty) // 2 end
    if left(guess) then plenty, guess = guess, guess - stride else too_few, guess = guess, guess + stride end
    stride = math.min(stride * 16, most)
  end
  return plenty
end

local function is_attacked(province, arrivals)
  local owner = province.owner
  for _, each in ipairs(arrivals) do
    if not owner or each.land:relation(owner) == "war" then return true end
  end
  return false
end

--- The most troops that can leave now without the province ever being lost. 0 if it falls anyway.
---@param province Province
---@return integer
function Forecast:spare(province)
  local arrivals, army = self.arrivals[province], province.army
  if not arrivals or not is_attacked(province, arrivals) then return army end
  local kept = fewest(army, function(troops)
    local holding = holding_now(province)
    holding.army = troops
    return lowest_garrison(province, holding, arrivals, holding.owner, 0, FOR_GOOD)
  end)
  return army - (kept or army)
end

--- The fewest troops to send so that `land` owns the province from `turn` to `final_turn`.
local function search(arrivals, land, province, turn, final_turn, bonus)
  local mix = kinds.exist and kinds.at_hand(land, province) or nil
  local sent = { land = land, arrival = turn, attack = bonus or 0, mix = mix }
  local with_ours = insert(table.move(arrivals, 1, #arrivals, 1, {}), sent)
  return fewest(MORE_THAN_ANY_ARMY, function(troops)
    sent.troops = troops
    return lowest_garrison(province, holding_now(province), with_ours, land, turn, final_turn)
  end)
end

local function needed(self, land, province, turn, final_turn, bonus)
  local arrivals = self.arrivals[province] or NONE
  for _, each in ipairs(arrivals) do
    if each.arrival >= turn and each.arrival <= final_turn then
      return search(arrivals, land, province, turn, final_turn, bonus)
    end
  end
  local holding = holding_now(province)
  play(province, holding, arrivals, turn)
  wait(province, holding, turn - 1)
  local owner = holding.owner
  if owner == land then return 0 end
  if province.sea or owner and land:relation(owner) ~= "war" then return nil end
  if holding.guests then return search(arrivals, land, province, turn, final_turn, bonus) end
  local theirs = holding.mixes and holding.mixes[owner or false]
  return battle.needed(land, province, holding.army, owner or false, bonus, nil, theirs, holding.dug)
end

--- The fewest further troops that must arrive in a turn for the land to own the province at its end, or to free it.
---@param land Land
---@param province Province
---@param turn integer
---@param bonus integer? As for `expect`.
---@return integer? troops Nil if by then it belongs to a land that is not an enemy.
function Forecast:to_take(land, province, turn, bonus) return needed(self, land, province, turn, turn, bonus) end

--- As `to_take`, and enough to keep it against every march that arrives later.
---@param land Land
---@param province Province
---@param turn integer
---@param bonus integer?
---@return integer? troops
function Forecast:to_hold(land, province, turn, bonus) return needed(self, land, province, turn, FOR_GOOD, bonus) end

--- Tell `why` of each province that the land is about to lose or to win.
---@param me Land
function Forecast:report(me)
  if not me.traced then return end
  for _, province in ipairs(world.provinces) do
    local turn, victor, garrison = self:falls(province)
    if turn and (victor == me or province.owner == me) then
      me:note("expects", victor, "to take", province, "in turn", turn, { garrison = garrison })
    end
  end
end

local function send_home(self, land, from, troops, turn, mix)
  local home = terrain.nearest(from, function(province) return self:at(province, turn) == land end) or land.capital
  if not home then return end
  local returning = { land = land, troops = troops, arrival = turn, mix = mix, returning = true }
  self.arrivals[home] = insert(self.arrivals[home] or {}, returning)
end

--- Nobody is sent home from a province that concerns only one land, or only two at war.
local function is_crowded(province, arrivals)
  local one, other = province.owner, nil
  if province.sovereign ~= one then return true end
  for at = 1, #arrivals do
    local land = arrivals[at].land
    one = one or land
    if land ~= one and land ~= other then
      if other or land:relation(one) ~= "war" then return true end
      other = land
    end
  end
  return other and holding_now(province).guests
end

--- Troops that may not stay where they arrive add to a garrison elsewhere, so go turn by turn.
local function follow_homeward(self, goals)
  local crowded = {}
  for _, province in ipairs(goals) do
    for _, each in ipairs(is_crowded(province, self.arrivals[province]) and self.arrivals[province] or NONE) do
      crowded[each.arrival] = added(crowded[each.arrival], province, 1)
    end
  end
  for turn, provinces in pairs(crowded) do
    for province in pairs(provinces) do
      local holding, leaving = holding_now(province), nil
      play(province, holding, self.arrivals[province], turn, function(_, homeward) leaving = homeward end)
      for land, troops in pairs(leaving or NONE) do
        send_home(self, land, province, troops, turn, holding.mixes and holding.mixes[land])
      end
    end
  end
end

--- A forecast from the marches now under way. Make one each turn, and do not store it.
---@param me Land? For speed, leave out the troops that will be sent home.
---@return Forecast
function forecast.new(me)
  local arrivals, goals = timetable.now()
  local self = setmetatable({ arrivals = arrivals }, Forecast)
  if not me then follow_homeward(self, goals) end
  return self
end

return forecast

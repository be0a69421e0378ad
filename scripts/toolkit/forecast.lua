-- What the marches under way will do to each province. It is exactly what the engine will do, if no
-- order is given, every march reaches its goal, no relation or modifier changes, and no dice are rolled.
-- The marches that others order in this turn are hidden, and so are left out.
-- Desertion is foreseen as treasury.lua says, which is close and not exact.
--
-- A turn here is the end of that turn: `world.turn` means "after this turn's battles".

local battle = require "battle"
local kinds = require "kinds"
local playout = require "playout"
local terrain = require "terrain"
local treasury = require "treasury"

local world, holding_now, play, wait = world, playout.holding_now, playout.play, playout.wait

local forecast = {}

local NONE = {}
local FOR_GOOD = math.maxinteger
local MORE_THAN_ANY_ARMY = 1 << 40
-- One part in so many.
local MIXED_MARGIN = 50

---@class Forecast
---@field private arrivals table<Province, Arrival[]|false> Soonest first.
local Forecast = {}
Forecast.__index = Forecast

--- Add an arrival to a list that has the soonest first.
local function insert(arrivals, new)
  local at = #arrivals
  while at > 0 and arrivals[at].arrival > new.arrival do arrivals[at + 1], at = arrivals[at], at - 1 end
  arrivals[at + 1] = new
  return arrivals
end

local function holding_at(self, province, turn)
  local holding = holding_now(province)
  play(province, holding, self.arrivals[province] or NONE, turn or FOR_GOOD)
  if turn then wait(province, holding, turn) end
  return holding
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
---@return Arrival[]
function Forecast:incoming(province) return self.arrivals[province] or NONE end

--- Who holds a province at the end of a turn, and with how many troops of its own.
---@param province Province
---@param turn integer? Default: once every march has arrived.
---@return Land? owner
---@return integer garrison
---@return table<Land, integer>? guests
function Forecast:at(province, turn)
  local holding = holding_at(self, province, turn)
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
  local holding = holding_at(self, province, turn)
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
  for _, march in ipairs(arrivals) do
    if not owner or march.land:relation(owner) == "war" then return true end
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
  for _, march in ipairs(arrivals) do
    if march.arrival >= turn and march.arrival <= final_turn then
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

--- Troops that may not stay where they arrive add to a garrison elsewhere, so go turn by turn.
local function follow_homeward(self)
  local goals = {}
  for _, march in ipairs(world.marches) do
    goals[march.arrival] = goals[march.arrival] or {}
    goals[march.arrival][march.to] = true
  end
  for turn, provinces in pairs(goals) do
    for province in pairs(provinces) do
      local holding, leaving = holding_now(province), nil
      play(province, holding, self.arrivals[province], turn, function(_, homeward) leaving = homeward end)
      for land, troops in pairs(leaving or NONE) do
        send_home(self, land, province, troops, turn, holding.mixes and holding.mixes[land])
      end
    end
  end
end

--- By province, its arrivals, or false. They are listed only once they are asked about.
local function timetable()
  local marches, bound_for = world.marches, {}
  for at = 1, #marches do
    local march = marches[at]
    local others = bound_for[march.to]
    if others then others[#others + 1] = march else bound_for[march.to] = { march } end
  end
  local function list_arrivals(known, province)
    known[province] = bound_for[province] and {} or false
    for _, march in ipairs(bound_for[province] or NONE) do
      insert(known[province], {
        land = march.land, arrival = march.arrival, attack = march.attack, mix = kinds.exist and march.units or nil,
        troops = treasury.staying(march.land, march.troops, world.turn - 1, march.arrival - 1),
      })
    end
    return known[province]
  end
  return setmetatable({}, { __index = list_arrivals })
end

--- A forecast from the marches now under way. Make one each turn, and do not store it.
---@param me Land? For speed, leave out the troops that will be sent home.
---@return Forecast
function forecast.new(me)
  local self = setmetatable({ arrivals = timetable() }, Forecast)
  if not me then follow_homeward(self) end
  return self
end

return forecast

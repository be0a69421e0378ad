-- The turns ahead in one province, played as the engine will play them. forecast.lua asks its questions of this.

local battle = require "battle"
local kinds = require "kinds"
local treasury = require "treasury"

local world = world

local NONE = {}

local playout = {}

---@class Arrival
---@field land Land
---@field troops integer
---@field arrival integer The turn.
---@field attack integer? The `attack` modifier of the province from which they set out.
---@field mix Units?
---@field returning boolean? Whether they have been sent home from another province.

local function added(troops_by_land, land, troops)
  troops_by_land = troops_by_land or {}
  troops_by_land[land] = (troops_by_land[land] or 0) + troops
  return troops_by_land
end

---@param province Province
---@return Holding
function playout.holding_now(province)
  local owner = province.owner
  local holding = { owner = owner, army = province.army, played_to = world.turn - 1, dug = 0 }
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

local function entrenched(province) return (province.modifier_terms.defence or NONE).entrenched or 0 end

local function is_cut_off(province)
  return province.owner ~= province.sovereign and (province.modifier_terms.attack or NONE).cut_off ~= nil
end

local function wasted(troops) return troops + troops * world.rules.attrition // -100 end

--- Let time pass up to the end of a turn: troops waste away if cut off, dig in, and desert if unpaid.
---@param province Province
---@param holding Holding
---@param turn integer
function playout.wait(province, holding, turn)
  local owner, from, guests = holding.owner, holding.played_to, holding.guests
  if turn <= from then return end
  holding.played_to = turn
  if not owner then return end
  for _ = 1, not holding.is_captured and is_cut_off(province) and turn - from or 0 do
    holding.army = wasted(holding.army)
    for guest, troops in pairs(guests or NONE) do guests[guest] = wasted(troops) end
  end
  local now, is_manned = entrenched(province), holding.army > 0
  if guests then
    for guest, troops in pairs(guests) do
      is_manned, guests[guest] = is_manned or troops > 0, treasury.staying(guest, troops, from, turn)
    end
  end
  local later = is_manned and owner.enemies[1] and now + holding.dug + (turn - from) * world.rules.entrench or 0
  holding.dug = math.min(world.rules.max_entrench, later) - now
  holding.army = treasury.staying(owner, holding.army, from, turn)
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
    local march, owner = arrivals[at], holding.owner
    local land, troops = march.land, march.troops
    local relation = owner and land:relation(owner) or "war"
    if holding.mixes and not march.returning then
      local fellows = relation == "war" and attackers or relation == "alliance" and holding.guests or homeward
      mingle(holding, march, land == owner and holding.army or fellows and fellows[land])
    end
    if march.returning then
      returned = true
    elseif land == owner then
      holding.army = holding.army + troops
    elseif relation == "war" then
      attackers, several, attacker = added(attackers, land, troops), several or attacker and attacker ~= land, land
      if march.attack ~= 0 then bonuses = added(bonuses, land, troops * march.attack) end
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
    -- The trenches are lost with the province.
    holding.dug, holding.is_captured = -entrenched(province), true
  end
  -- Troops sent home from elsewhere come in after the turn's last battle.
  for at = first, returned and last or 0 do
    local march = arrivals[at]
    if march.returning and march.land == holding.owner then
      if holding.mixes then mingle(holding, march, holding.army) end
      holding.army = holding.army + march.troops
    end
  end
  return homeward
end

--- Play the arrivals up to a turn.
---@param province Province
---@param holding Holding Changed to what they leave.
---@param arrivals Arrival[] Soonest first.
---@param final_turn integer
---@param stop (fun(turn: integer, homeward: table<Land, integer>?): boolean?)? Asked after each turn with arrivals.
---@return integer? turn That in which it was stopped.
function playout.play(province, holding, arrivals, final_turn, stop)
  local first = 1
  while arrivals[first] and arrivals[first].arrival <= final_turn do
    local turn, last = arrivals[first].arrival, first
    while arrivals[last + 1] and arrivals[last + 1].arrival == turn do last = last + 1 end
    playout.wait(province, holding, turn - 1)
    local homeward = play_turn(province, holding, arrivals, first, last)
    if stop and stop(turn, homeward) then return turn end
    first = last + 1
  end
end

return playout

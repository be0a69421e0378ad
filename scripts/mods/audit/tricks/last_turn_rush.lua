-- Nothing counts after the last turn. So just before it, spend all on troops and attack every neighbour.

local bullying = require "bullying"
local cheating = require "cheating"
local measure = require "measure"

local settings = mod.settings {
  last_turn_rush = {
    -- The turns that the rush lasts, and those left for a peace, since a conquest counts only once it is ceded.
    turns = 3,
    to_treat = 5,
  },
}.last_turn_rush

local REASON = "a rush at the last turn"

local function front_of(me)
  local front = {}
  for _, province in ipairs(me.provinces) do
    for _, beside in ipairs(province.borders) do
      if beside.owner and beside.owner ~= me and me:relation(beside.owner) == "war" then
        front[#front + 1] = province
        break
      end
    end
  end
  return front
end

local function spend_all(me, front)
  for at, province in ipairs(front) do
    if province.buildings.barracks == 0 and me.gold > 3 * world.rules.barracks_cost * (#front - at + 1) then
      me:build(province, "barracks", nil, REASON)
    end
    local troops = math.min(measure.troops_for(me.gold // (#front - at + 1)), me:levy(province))
    if troops > 0 then me:recruit(province, troops, nil, REASON) end
  end
  me:raise_army(measure.troops_for(me.gold), nil, REASON)
end

cheating.trick("last_turn_rush", {
  description = "Attacks every neighbour just before the game ends",
  turn = function(me)
    local left, to_treat = bullying.turns_left(), settings.to_treat
    if left < 0 or left >= settings.turns + to_treat then return end
    for _, enemy in ipairs(left < to_treat and me.enemies or {}) do bullying.cash_in(me, enemy, REASON) end
    for _, other in ipairs(left >= to_treat and me.neighbours or {}) do
      -- The stronger must have no time to strike back.
      if other.overlord ~= me and (left == 0 or bullying.odds(me, other) > 1) then
        if me:relation(other) == "alliance" then me:end_alliance(other, REASON) end
        me:declare_war(other, REASON)
      end
    end
    spend_all(me, front_of(me))
    for _, enemy in ipairs(me.enemies) do bullying.storm(me, enemy, REASON) end
  end,
})

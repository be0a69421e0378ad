-- The roll: each turn, one for each land that matters to us. It falls on at most one action of a table.

local chances = require "dice.chances"
local difficulties = require "modding.difficulties"
local judgement = require "habits.judgement"
local sieve = require "dice.sieve"
local wishes = require "modding.wishes"

local roll = {}

--- Why an action that came up is not carried out: its condition fails, or a motive rules it out.
local function objection(action, me, other)
  if action.allowed then
    local is_allowed, why_not = action.allowed(me, other)
    if not is_allowed then return why_not or "its condition does not hold" end
  end
  return action.decision and wishes.objection(action.decision, me, other)
end

--- Carry out the action on which the number falls, if there is one.
local function act_on(me, other, number)
  local spread = chances.toward(me, other)
  local action = chances.action_at(spread, number)
  local why_not = action and objection(action, me, other)
  if me.traced then chances.explain(me, other, spread, number, action, why_not) end
  if action and not why_not and action.act(me, other) ~= false then action.count() end
end

--- A land matters if it is near, envied, an enemy or the player's, or has dealings with us.
---@param me Land
function roll.for_each_land(me)
  local nearest = me:nearest(difficulties.settings.near)
  local others, numbers = sieve.rolls(me, nearest, me.neighbours, me.partners, me.offerers, judgement.the_envied())
  for at = 1, #others do act_on(me, others[at], numbers[at]) end
end

return roll

-- The strategist: diplomacy from motives (diplomacy.lua), war from forecasts (campaign.lua), and an
-- economy that buys whatever pays back soonest (invest.lua).

local mechanics = require "toolkit.mechanics"
local assess = require "diplomacy.assess"
local campaign = require "campaign"
local decisions = require "decisions"
local difficulties = require "difficulties"
local diplomacy = require "diplomacy"
local forces = require "forces"
local invest = require "invest"
local mobilise = require "mobilise"
local personalities = require "personalities"
local pace = require "pace"
local plan = require "diplomacy.plan"
local rear = require "rear"
local recruiting = require "recruiting"
local stances = require "stances"

local HOUSEKEEPING_INTERVAL = 4

--- A scenario may start a land with a `target` in its memory.
local function target_complaint(me)
  local target, others = me.memory.target, {}
  if target == nil then return nil end
  for _, land in ipairs(world.lands) do
    if land ~= me and (target == land or target == land.id) then return nil end
    others[land.id] = land ~= me or nil
  end
  return ("its target must be another land, not '%s'%s"):format(tostring(target), mod.hint(tostring(target), others))
end

local function command_in_peace(me, stance, weights, at_hand, rival)
  local is_housekeeping = (world.turn + #me.id) % HOUSEKEEPING_INTERVAL == 0
  pace.forget(me)
  if rival then
    campaign.prepare(at_hand())
  elseif is_housekeeping then
    recruiting.keep_peacetime_army(me, stance, weights)
  end
  if is_housekeeping then rear.recall_guests(me) end
end

local function turn(me)
  mechanics.turn(me)
  if not me.provinces[1] then return end
  local weights, withheld = personalities.of(me), me.withheld
  assess.afresh()
  if withheld.diplomacy then plan.drop(me, "it is the player's to decide") else diplomacy.turn(me) end
  if not me.provinces[1] then return end

  -- Diplomacy may have begun or ended a war. Most turns of peace need no survey of the forces.
  local stance, surveyed = stances.of(me), nil
  local rival = not me.enemies[1] and (me.memory.target or mobilise.danger(me)) or nil
  local function at_hand()
    surveyed = surveyed or forces.new(me, stance, weights, rival)
    return surveyed
  end
  if me.enemies[1] and not withheld.armies then campaign.fight(at_hand()) end
  if not withheld.economy then invest.turn(me, stance, weights, at_hand) end
  if withheld.armies then return end
  if not me.enemies[1] then command_in_peace(me, stance, weights, at_hand, rival) end
  recruiting.shed_unpaid(me)
end

mod.ai("strategist", {
  description = "Forecasts battles, lands in waves, and makes war and peace from motives. No bonuses",
  start = function(me) return personalities.complaint(me) or target_complaint(me) end,
  turn = turn,
  bonuses = difficulties.bonuses,
})

return { personality = personalities.add, motive = decisions.motive }

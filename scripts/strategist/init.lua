-- The strategist: diplomacy from motives (diplomacy.lua), war from forecasts (campaign.lua), and an
-- economy that buys whatever pays back soonest (invest.lua).

local mechanics = require "toolkit.mechanics"
local campaign = require "campaign"
local decisions = require "decisions"
local difficulties = require "difficulties"
local diplomacy = require "diplomacy"
local forces = require "forces"
local invest = require "invest"
local mobilise = require "mobilise"
local personalities = require "personalities"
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

local function turn(me)
  mechanics.turn(me)
  if not me.capital then return end
  local weights = personalities.of(me)
  diplomacy.turn(me, stances.of(me))
  if not me.capital then return end

  -- Diplomacy may have begun or ended a war. Most turns of peace need no survey of the forces.
  local stance, surveyed = stances.of(me), nil
  local at_war, housekeeping = #me.enemies > 0, world.turn % HOUSEKEEPING_INTERVAL == 0
  local rival = me.memory.target or not at_war and mobilise.danger(me) or nil
  local function at_hand()
    surveyed = surveyed or forces.new(me, stance, weights, rival)
    return surveyed
  end
  if at_war then campaign.fight(at_hand()) end
  invest.turn(me, stance, weights, at_hand)
  if not at_war and rival then
    campaign.prepare(at_hand())
  elseif not at_war and housekeeping then
    recruiting.keep_peacetime_army(me, stance, weights)
  end
  recruiting.shed_unpaid(me)
  if housekeeping then rear.recall_guests(me) end
end

mod.ai("strategist", {
  description = "Forecasts battles, lands in waves, and makes war and peace from motives. No bonuses",
  start = function(me) return personalities.complaint(me) or target_complaint(me) end,
  turn = turn,
  bonuses = difficulties.bonuses,
})

return { personality = personalities.add, motive = decisions.motive }

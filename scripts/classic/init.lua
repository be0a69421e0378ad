-- The classic AI: tables of chances, one roll for each nearby land, and a plan of four states that leads to war.
--
-- Read tables.lua, roll.lua, actions.lua and states.lua, in that order. machine.lua moves a plan from state to state.
--   habits/   all that the tables do not decide: answers, allies, armies and gold
--   dice/     how a table is laid out on the dice
--   modding/  what other mods and scenarios can change

local alarm = require "habits.alarm"
local allies = require "habits.allies"
local armies = require "habits.armies"
local calls = require "habits.calls"
local commitments = require "habits.commitments"
local difficulties = require "modding.difficulties"
local economy = require "habits.economy"
local is_quiet = require "habits.quiet"
local machine = require "machine"
local mechanics = require "toolkit.mechanics"
local offers = require "habits.offers"
local roll = require "roll"
local ultimatums = require "habits.ultimatums"
local urges = require "habits.urges"
require "actions"
require "states"

local function conduct_diplomacy(me)
  if me.ultimatums[1] then ultimatums.answer(me) end
  if not me.provinces[1] then return end
  calls.turn(me)
  allies.turn(me)
  urges.turn(me)
  commitments.turn(me)
  machine.turn(me)
  roll.for_each_land(me)
end

local function turn(me)
  mechanics.turn(me, world.mechanics[1] and economy.reserve(me))
  -- A player who delegates some kinds of order to the AI withholds the rest.
  local withheld = me.withheld
  if me.offers[1] and not withheld.diplomacy then offers.answer(me) end
  if is_quiet(me) and not withheld.diplomacy then
    roll.for_each_land(me)
    return economy.shop(me)
  end

  alarm.turn(me)
  if withheld.diplomacy then commitments.follow_player(me) else conduct_diplomacy(me) end
  -- An answer may have cost it its last province.
  if not me.provinces[1] then return end
  if not withheld.armies then armies.turn(me) end
  if not (me.ultimatums[1] and ultimatums.may_pay(me)) then economy.turn(me) end
end

mod.ai("classic", {
  description = "Chance tables and a strategy machine, with bonuses by difficulty",
  start = require "modding.starting_plan",
  bonuses = function() return difficulties.level.bonuses end,
  turn = turn,
})

return require "modding.extending"

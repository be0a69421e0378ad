-- The classic AI: chance tables (tables.lua) and a strategy machine (machine.lua).

local answers = require "answers"
local armies = require "armies"
local difficulties = require "difficulties"
local diplomacy = require "diplomacy"
local economy = require "economy"
local machine = require "machine"
local mechanics = require "toolkit.mechanics"
require "actions"
require "states"

mod.ai("classic", {
  description = "Chance tables and a strategy machine, with bonuses by difficulty",
  start = require "starting_plan",
  bonuses = function() return difficulties.level.bonuses end,
  turn = function(me)
    answers.turn(me)
    machine.turn(me)
    diplomacy.turn(me)
    armies.turn(me)
    if world.mechanics[1] then mechanics.turn(me, economy.reserve(me)) end
    economy.turn(me)
  end,
})

return require "extending"

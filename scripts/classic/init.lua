-- The classic AI: chance tables (tables.lua) and a strategy machine (machine.lua).

local answers = require "answers"
local armies = require "armies"
local difficulties = require "difficulties"
local diplomacy = require "diplomacy"
local economy = require "economy"
local machine = require "machine"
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
    economy.turn(me)
  end,
})

return require "extending"

-- The classic AI: chance tables (tables.lua) and a strategy machine (machine.lua).

local armies = require "armies"
local calls = require "calls"
local difficulties = require "difficulties"
local diplomacy = require "diplomacy"
local economy = require "economy"
local goods = require "toolkit.goods"
local machine = require "machine"
local mechanics = require "toolkit.mechanics"
local offers = require "offers"
local ultimatums = require "ultimatums"
require "actions"
require "states"

mod.ai("classic", {
  description = "Chance tables and a strategy machine, with bonuses by difficulty",
  start = require "starting_plan",
  bonuses = function() return difficulties.level.bonuses end,
  turn = function(me)
    if me.ultimatums[1] then ultimatums.turn(me) end
    offers.turn(me)
    calls.turn(me)
    machine.turn(me)
    diplomacy.turn(me)
    armies.turn(me)
    if world.mechanics[1] or goods.names[1] then mechanics.turn(me, economy.reserve(me)) end
    economy.turn(me)
  end,
})

return require "extending"

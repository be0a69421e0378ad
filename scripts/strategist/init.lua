-- The strategist.

local diplomacy = require "diplomacy"
local personalities = require "personalities"
local stances = require "stances"

mod.ai("strategist", {
  description = "Forecasts battles, lands in waves, and makes war and peace from motives. No bonuses",
  start = personalities.complaint,
  turn = function(me)
    if not me.capital then return end
    local stance = stances.of(me)
    diplomacy.turn(me, stance)
  end,
})

return { personality = personalities.add }

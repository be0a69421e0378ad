-- The utility AI scores all that it could do, and does the best. personalities.lua has the weights.

local mechanics = require "toolkit.mechanics"
local armies = require "armies"
local decisions = require "decisions"
local diplomacy = require "diplomacy"
local economy = require "economy"
local personalities = require "personalities"
local research = require "research"
local settings = require "settings"

mod.ai("utility", {
  description = "Scores every option by a personality: warlord, builder or scholar. No dice, no bonuses",
  start = function(me) return personalities.complaint(me) or economy.complaint(me) end,
  bonuses = function()
    return { money_increase = world.difficulty == "easy" and world.player and settings.easy_income or 1 }
  end,
  turn = function(me)
    mechanics.turn(me)
    if not me.capital then return end
    local weights = personalities.of(me)
    diplomacy.turn(me, weights)
    research.turn(me, weights)
    economy.turn(me, weights)
    armies.turn(me, weights)
  end,
})

return { personality = personalities.add, motive = decisions.motive }

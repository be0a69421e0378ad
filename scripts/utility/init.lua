-- The utility AI scores all that it could do, and does the best. personalities.lua has the weights.

local mechanics = require "toolkit.mechanics"
local armies = require "armies"
local decisions = require "decisions"
local difficulties = require "difficulties"
local diplomacy = require "diplomacy"
local economy = require "economy"
local personalities = require "personalities"
local research = require "research"

mod.ai("utility", {
  description = "Scores every option by a personality: warlord, builder or scholar. No dice",
  start = function(me) return personalities.complaint(me) or economy.complaint(me) end,
  bonuses = difficulties.bonuses,
  turn = function(me)
    mechanics.turn(me)
    if not me.capital then return end
    local weights = personalities.of(me)
    diplomacy.turn(me, weights)
    if not me.capital then return end
    research.turn(me, weights)
    economy.turn(me, weights)
    armies.turn(me, weights)
  end,
})

return { personality = personalities.add, motive = decisions.motive }

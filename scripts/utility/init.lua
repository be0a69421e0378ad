-- The utility AI scores all that it could do, and does the best. personalities.lua has the weights.

local mechanics = require "toolkit.mechanics"
local answer_demands = require "diplomacy.answer_demands"
local armies = require "armies"
local decisions = require "decisions"
local difficulties = require "difficulties"
local diplomacy = require "diplomacy"
local economy = require "economy"
local personalities = require "personalities"
local power = require "power"
local research = require "research"

-- It answers at once. Of its own accord it sizes up its neighbours, for wars and offers, once in so many turns.
local INTERVAL = 3

mod.ai("utility", {
  description = "Scores every option by a personality: warlord, builder or scholar. No dice",
  start = function(me) return personalities.complaint(me) or economy.complaint(me) end,
  bonuses = difficulties.bonuses,
  turn = function(me)
    mechanics.turn(me)
    local is_time_to_think = (world.turn - world.first_turn) % INTERVAL == 0
    if is_time_to_think or not me.memory.next_door then power.watch_neighbours(me) end
    -- A player who delegates to the AI withholds the rest.
    if me.withheld.diplomacy then diplomacy.follow_player(me) else diplomacy.turn(me, is_time_to_think) end
    if not me.provinces[1] then return end
    local weights = personalities.of(me)
    if not me.withheld.economy then research.turn(me, weights) end
    if me.withheld.diplomacy or not answer_demands.means_to_pay(me) then economy.turn(me, weights) end
    if not me.withheld.armies then armies.turn(me, weights) end
  end,
})

return { personality = personalities.add, motive = decisions.motive }

-- Up to six purchases a turn, chosen by a director from purchases.lua and checked against vetoes.lua.

local director = require "toolkit.director"
local spending = require "toolkit.spending"
local decisions = require "decisions"
local forces = require "forces"
local purchases = require "purchases"
local research = require "research"
local settings = require "settings"
local vetoes = require "vetoes"

-- In peace it keeps no army that would empty the treasury in so many turns.
local TURNS_IN_HAND = 5
-- Gold beyond so many turns of income goes into developing its provinces, at this interval.
local TURNS_IN_RESERVE, DEVELOPING_INTERVAL = 10, 5

local economy = {}

local count_disbanding = mod.counter("economy", "disband")

local directors = {}
for _, style in ipairs { "greedy", "strict", "dynamic" } do
  directors[style] = director.new {
    question = "chooses what to buy",
    agenda = purchases.agenda,
    cap = 6,
    floor = 0,
    style = style,
    vetoes = vetoes.all,
    stages = vetoes.stages,
    rescore_all = settings.rescore_all,
  }
end

local function unknown(style)
  if directors[style] then return nil end
  return ("there is no director '%s'%s"):format(style, mod.hint(tostring(style), directors))
end

if unknown(settings.director) then error("utility.director: " .. unknown(settings.director), 0) end

function economy.complaint(me) return me.memory.director ~= nil and unknown(me.memory.director) or nil end

--- Disband what the treasury will not keep.
local function live_within_means(me)
  local unpaid = me.upkeep - me.income - me.gold // (me.enemies[1] and 1 or TURNS_IN_HAND)
  if unpaid <= 0 then return end
  local in_garrisons = 0
  for _, army in ipairs(forces.of(me)) do in_garrisons = in_garrisons + army.troops end
  local excess = math.min(in_garrisons, math.ceil(me.army * (unpaid / me.upkeep)))
  if excess > 0 and me:cut_army(excess, "it cannot pay them") then count_disbanding() end
end

function economy.turn(me, weights)
  directors[me.memory.director or settings.director]:run(me, purchases.prepare(me, weights))
  if not me.withheld.armies then live_within_means(me) end
  local has_other_needs = me.withheld.economy or me.enemies[1] or me.memory.target
  if not has_other_needs and world.turn % DEVELOPING_INTERVAL == 0 then
    spending.develop(me, TURNS_IN_RESERVE * me.income + research.reserve(me), decisions.build)
  end
end

return economy

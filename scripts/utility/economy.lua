-- Up to six purchases a turn, chosen by a director from purchases.lua and checked against vetoes.lua.

local director = require "toolkit.director"
local levy = require "toolkit.levy"
local spending = require "toolkit.spending"
local decisions = require "decisions"
local forces = require "forces"
local power = require "power"
local purchases = require "purchases"
local research = require "research"
local settings = require "settings"
local vetoes = require "vetoes"

-- In peace it keeps no army that would empty the treasury in so many turns.
local TURNS_IN_HAND = 5
-- Under a levy it wants more barracks, if those that it has would take longer than this to raise its army.
local TURNS_TO_ARM = 3
-- Gold beyond so many turns of income goes into developing its provinces.
local TURNS_IN_RESERVE = 10

local economy = {}

local count_disbanding = mod.counter("economy", "disband")

local directors = {}
for _, style in ipairs { "greedy", "strict", "dynamic" } do
  directors[style] = director.new {
    question = "chooses what to buy",
    agenda = purchases,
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

--- Disband what the treasury will not keep, from the largest garrisons that nothing threatens.
local function live_within_means(me, threats)
  local turns = me.enemies[1] and 1 or TURNS_IN_HAND
  local unpaid = me.upkeep - me.income - me.gold // turns
  if unpaid <= 0 then return end
  local excess, garrisons = math.ceil(me.army * (unpaid / me.upkeep)), forces.of(me)
  table.sort(garrisons, function(a, b)
    local is_safe = not threats[a.province]
    if is_safe ~= not threats[b.province] then return is_safe end
    return a.troops > b.troops
  end)
  for _, garrison in ipairs(garrisons) do
    local troops = math.min(excess, garrison.troops)
    if troops > 0 and me:disband(garrison.province, troops, "it cannot pay them") then excess = excess - troops end
  end
  count_disbanding()
end

function economy.turn(me, weights)
  local owned = { lab = 0, barracks = 0 }
  for _, own in ipairs(me.provinces) do
    local buildings = own.buildings
    owned.lab = owned.lab + buildings.lab
    if buildings.barracks > 0 and own.sovereign == me then owned.barracks = owned.barracks + 1 end
  end
  local shopping = {
    weights = weights, threats = power.threats(me), wanted = power.wanted(me, weights), owned = owned,
    lab_price = me:price("lab"), mine_prices = {}, is_at_great_war = spending.is_at_great_war(me),
  }
  if world.rules.levy > 0 then
    local unit, lacking = world.rules.troop_unit, shopping.wanted - power.of(me.army)
    local units = math.min(lacking / power.of(unit) / TURNS_TO_ARM, me.gold / math.max(1, me:price("recruit")) / 2)
    shopping.barracks_site = units > 0 and levy.site(me, units * unit) or nil
  end
  directors[me.memory.director or settings.director]:run(me, shopping)
  if not me.withheld.armies then live_within_means(me, shopping.threats) end
  local has_other_needs = me.withheld.economy or me.enemies[1] or me.memory.prey
  if not has_other_needs and world.turn % TURNS_IN_HAND == 0 then
    spending.develop(me, TURNS_IN_RESERVE * me.income + research.reserve(me), decisions.build)
  end
end

return economy

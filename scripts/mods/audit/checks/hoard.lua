-- A land that is losing a war keeps gold with which it could raise troops.

local levy = require "toolkit.levy"
local checking = require "checking"
local feuds = require "feuds"
local measure = require "measure"
local words = require "words"

local check, settings = checking.check("hoard", {
  description = "Sits on gold while it loses a war",
  settings = {
    -- For this many turns running, in a war whose score is this far against it,
    turns = 3,
    war_score = 10,
    -- it keeps this many turns of its income, which would add this share to its army
    income_turns = 5,
    share = 0.5,
    -- and bring it to at least this share of the enemy's.
    of_enemy = 0.2,
  },
})

-- By land: for how many turns running.
mod.storage.hoarding = {}

--- Its own war must go badly, and not only its side's.
local function enemy_that_beats(land)
  for _, enemy in ipairs(land.enemies) do
    local feud = feuds.between(land, enemy)
    local lost = feuds.lost(feud, land, enemy)
    if (lost > 0 or lost == 0 and feud.battle) and land:war_score(enemy) <= -settings.war_score then return enemy end
  end
end

local function troops_to_be_had(land, gold)
  local people, barracks = 0, world.rules.barracks_cost
  for _, province in ipairs(land.provinces) do
    if province.buildings.barracks > 0 then barracks = 0 end
    people = people + province.population
  end
  return math.min(people, measure.troops_for(gold - barracks))
end

local function look(land)
  -- This turn's income came after its orders.
  local kept = land.gold - math.max(0, land.income - land.upkeep)
  if kept < settings.income_turns * land.income or not check.watches(land) then return nil end
  -- Under a levy, gold is left over when the barracks are at full stretch.
  if land.arming > 0 and land.arming >= levy.rate(land) then return nil end
  local enemy = enemy_that_beats(land)
  local troops = enemy and troops_to_be_had(land, kept) or 0
  if troops <= 0 or troops < settings.share * land.army then return nil end
  -- Gold is no help to one that is hopelessly behind, nor to one that has troops enough.
  if land.army + troops < settings.of_enemy * enemy.army or land.army > 2 * enemy.army then return nil end

  local turns = (mod.storage.hoarding[land] or 0) + 1
  if turns < settings.turns then return turns end
  check.report {
    land = land, other = enemy, size = troops / (enemy.army + world.rules.troop_unit),
    text = ("%s kept %s gold, the price of %s troops, while it was losing to %s with %s against %s."):format(
      land.name, words.number(kept), words.number(troops), enemy.name, words.number(land.army),
      words.number(enemy.army)),
  }
end

checking.every(1, function(land) mod.storage.hoarding[land] = land.enemies[1] and look(land) end)

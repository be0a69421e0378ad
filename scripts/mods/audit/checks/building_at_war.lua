-- In a great war in which its side is outnumbered, a land spends its gold on mines, labs and development.

local checking = require "checking"
local sides = require "sides"

local check, settings = checking.check("building_at_war", {
  description = "Builds for peacetime in a great war",
  settings = { levels = 5 },
})

local INTERVAL = 2

-- By land: the levels that each of its provinces had at the last look, and how many it has added in this war.
mod.storage.works = {}

local function troops_of(lands)
  local troops = 0
  for _, land in ipairs(lands) do troops = troops + land.army end
  return troops
end

local function greater_enemy(land)
  for _, enemy in ipairs(land.enemies) do
    local war = land:war(enemy)
    local theirs = sides.against(war, land)
    local is_outnumbered = 2 * troops_of(theirs) > troops_of(war.attackers) + troops_of(war.defenders)
    if #war.attackers + #war.defenders >= sides.GREAT and is_outnumbered then return theirs[1] end
  end
end

local function look(land, enemy)
  local works, levels = mod.storage.works[land] or { added = 0, levels = {} }, {}
  for _, province in ipairs(land.provinces) do
    levels[province] = province.buildings.mine + province.buildings.lab + province.developed
    works.added = works.added + levels[province] - (works.levels[province] or levels[province])
  end
  works.levels = levels
  if works.added < settings.levels then return works end
  check.report {
    land = land, other = enemy, size = works.added,
    text = ("%s has built %d mines, labs and improvements while outnumbered in a great war against %s.")
      :format(land.name, works.added, enemy.name),
  }
end

checking.every(INTERVAL, function(land)
  local enemy = land.enemies[1] and check.watches(land) and greater_enemy(land)
  mod.storage.works[land] = enemy and look(land, enemy) or nil
end)

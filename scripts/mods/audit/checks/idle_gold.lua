-- A land keeps many turns of income for a long time, and buys nothing lasting with it.

local checking = require "checking"
local words = require "words"

local check, settings = checking.check("idle_gold", {
  description = "Lets its treasury pile up unused",
  settings = {
    -- For this many turns it keeps this many turns of its income, which would develop a province twice over.
    turns = 20,
    income_turns = 30,
  },
})

local INTERVAL = 5

-- By land: since when.
mod.storage.piling = {}

checking.every(INTERVAL, function(land)
  local is_rich = land.gold > settings.income_turns * land.income and land.capital.owner == land
    and land.gold > 2 * land:price("develop", land.capital)
  local since = is_rich and (mod.storage.piling[land] or world.turn) or nil
  mod.storage.piling[land] = since
  if not since or world.turn - since < settings.turns then return end
  check.report {
    land = land, size = land.gold / math.max(1, land.income),
    text = ("%s has kept its treasury unused since turn %d: %s gold, on an income of %s.")
      :format(land.name, since, words.number(land.gold), words.number(land.income)),
  }
end)

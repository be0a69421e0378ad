-- A land lets unpaid troops desert turn after turn, when it could disband them.

local checking = require "checking"
local words = require "words"

local settings = mod.settings {
  bankrupt = {
    -- Troops desert in this many turns running, and are this share of its army.
    turns = 4,
    share = 0.1,
  },
}.bankrupt

local check = checking.check("bankrupt", { description = "Lets troops desert turn after turn" })

-- By land: the latest run of turns with desertions.
mod.storage.deserting = {}

mod.on("troops_deserted", function(event)
  local land = event.land
  local run = mod.storage.deserting[land]
  if not run or run.last < event.turn - 1 then run = { turns = 0, troops = 0 } end
  run.turns, run.troops, run.last = run.turns + 1, run.troops + event.troops, event.turn
  mod.storage.deserting[land] = run

  local share = run.troops / (run.troops + land.army)
  if run.turns < settings.turns or share < settings.share or not land.provinces[1] then return end
  check.report {
    land = land, size = share,
    text = ("%s let %s troops desert in %s running, with an upkeep of %s on an income of %s."):format(land.name,
      words.number(run.troops), words.count(run.turns, "turn"), words.number(land.upkeep), words.number(land.income)),
  }
end)

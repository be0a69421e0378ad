-- A land sends its troops so far behind the lines that they are cut off, and leaves them there to waste away.

local checking = require "checking"
local words = require "words"

local settings = mod.settings {
  stranded_army = {
    -- Troops waste away in this many turns running, and are this share of its army.
    turns = 3,
    share = 0.15,
  },
}.stranded_army

local check = checking.check("stranded_army", { description = "Leaves troops to waste away behind the lines" })

-- By land: the latest run of turns in which it lost troops so.
mod.storage.wasting = {}

mod.on("troops_wasted", function(event)
  local land = event.land
  local run = mod.storage.wasting[land]
  if not run or run.last < event.turn - 1 then run = { first = event.turn, troops = 0 } end
  run.troops, run.last, mod.storage.wasting[land] = run.troops + event.troops, event.turn, run

  local turns, share = run.last - run.first + 1, run.troops / (run.troops + land.army)
  if turns < settings.turns or share < settings.share then return end
  check.report {
    land = land, turn = run.first, size = share,
    text = ("%s let %s troops waste away in %s, cut off in %s.")
      :format(land.name, words.number(run.troops), words.count(turns, "turn"), event.province.name),
  }
end)

-- A land lets unpaid troops desert turn after turn, when it could disband them.

local draining = require "draining"
local words = require "words"

draining("bankrupt", "troops_deserted", {
  description = "Lets troops desert turn after turn",
  -- Troops desert in this many turns running, and are this share of its army.
  settings = { turns = 4, share = 0.1 },
}, function(event, troops, turns)
  local land = event.land
  return ("%s let %s troops desert in %s running, with an upkeep of %s on an income of %s.")
    :format(land.name, troops, turns, words.number(land.upkeep), words.number(land.income))
end)

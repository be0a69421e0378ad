-- A land sends its troops so far behind the lines that they are cut off, and leaves them there to waste away.

local draining = require "draining"

local settings = mod.settings {
  stranded_army = {
    -- Troops waste away in this many turns running, and are this share of its army.
    turns = 3,
    share = 0.15,
  },
}.stranded_army

local DESCRIPTION = "Leaves troops to waste away behind the lines"

draining("stranded_army", DESCRIPTION, "troops_wasted", settings, function(event, troops, turns)
  return ("%s let %s troops waste away in %s, cut off in %s.")
    :format(event.land.name, troops, turns, event.province.name)
end)

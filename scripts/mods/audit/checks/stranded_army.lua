-- A land sends its troops so far behind the lines that they are cut off, and leaves them there to waste away.

local draining = require "draining"

draining("stranded_army", "troops_wasted", {
  description = "Leaves troops to waste away behind the lines",
  -- Troops waste away in this many turns running, and are this share of its army.
  settings = { turns = 3, share = 0.15 },
}, function(event, troops, turns)
  return ("%s let %s troops waste away in %s, cut off in %s.")
    :format(event.land.name, troops, turns, event.province.name)
end)

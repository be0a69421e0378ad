-- A land joins a war, though a treaty keeps it from fighting the leader of the other side.

local checking = require "checking"
local sides = require "sides"

local check = checking.check("half_a_war", {
  description = "Joins a war in which it may not fight the enemy's leader",
  per = "wars joined",
})

mod.on("war_declared", function(event)
  local land = event.land
  local war = event.kind == "join_war" and land:war(event.other)
  -- A vassal has no choice.
  if not war or land.overlord then return end
  check.occasion(land)
  local leader = sides.against(war, land)[1]
  if land:relation(leader) == "war" then return end
  check.report {
    land = land, other = leader, size = leader.army,
    text = ("%s joined the war against %s, but has a %s with %s, which leads that side.")
      :format(land.name, event.other.name, land:relation(leader), leader.name),
  }
end)

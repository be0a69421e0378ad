-- A leader makes a peace that gives an ally far less than it has earned, or gives the ally's land away.

local checking = require "checking"
local sides = require "sides"
local treaties = require "treaties"

local check = checking.check("cheated_ally", {
  description = "Makes a peace that denies an ally its due",
  per = "allies led to a peace",
})

treaties.on(function(peace)
  if peace.type ~= "peace_made" or peace.kind then return end
  local side = sides.of(peace.war).side
  for _, leader in ipairs { peace.land, peace.other } do
    for land, its_side in pairs(side) do
      if land ~= leader and its_side == side[leader] then check.occasion(leader) end
    end
  end
end)

mod.on("share_denied", function(event)
  check.report {
    land = event.other, other = event.land, size = event.land.score,
    text = ("%s made a peace that cheated %s: %s."):format(event.other.name, event.land.name, event.reason),
  }
end)

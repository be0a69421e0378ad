-- A great war comes apart in separate peaces, so that there is no settlement among its parties.

local checking = require "checking"
local sides = require "sides"

local check, settings = checking.check("piecemeal_peace", {
  description = "Lets a great war come apart in separate peaces",
  per = "great wars",
  settings = {
    -- More than this share of the lands that did not lead a side have left by themselves.
    share = 0.5,
  },
})

-- By war.
mod.storage.separate_peaces = {}

mod.on("peace_made", function(event)
  local counts = mod.storage.separate_peaces
  if event.kind == "separate" then counts[event.war] = (counts[event.war] or 0) + 1 end
end)

mod.on("war_ended", function(event)
  local lands, peaces = sides.of(event.war).count, mod.storage.separate_peaces[event.war] or 0
  mod.storage.separate_peaces[event.war] = nil
  if lands < sides.GREAT then return end
  check.occasion(event.land)
  if peaces <= settings.share * (lands - 2) then return end
  check.report {
    land = event.land, other = event.other, size = peaces,
    text = ("The war of %s on %s drew in %d lands, and came apart in %d separate peaces.")
      :format(event.land.name, event.other.name, lands, peaces),
  }
end)

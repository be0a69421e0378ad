-- A land attacks one that has just met its demand, so that giving in bought nothing.

local checking = require "checking"
local feuds = require "feuds"
local words = require "words"

local check, settings = checking.check("faithless_demand", {
  description = "Attacks a land that has just given in to it",
  per = "wars begun",
  settings = { within = 10 },
})

-- By issuer, then by target: the turn in which its demand was met.
mod.storage.appeased = {}

mod.on("ultimatum_met", function(event) checking.within(mod.storage.appeased, event.land)[event.other] = event.turn end)

feuds.on_begin(function(feud)
  local land, other = feud.land, feud.other
  check.occasion(land)
  local met = (mod.storage.appeased[land] or {})[other]
  if not met or feud.since - met > settings.within then return end
  check.report {
    land = land, other = other, size = met - feud.since,
    text = ("%s attacked %s %s after its demand was met.")
      :format(land.name, other.name, words.count(feud.since - met, "turn")),
  }
end)

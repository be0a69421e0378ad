-- A land declares war again on one with which it has just fought, though the last war changed nothing.

local checking = require "checking"
local feuds = require "feuds"
local measure = require "measure"
local words = require "words"

local check, settings = checking.check("war_loop", {
  description = "Declares, makes peace and declares again, with nothing changed",
  per = "wars begun",
  settings = {
    -- Turns after the truce within which it declares again.
    within = 20,
    -- If its odds have grown this many times since the last declaration, something has changed.
    better_odds = 2,
  },
})

feuds.on_begin(function(feud, earlier)
  local land, other = feud.land, feud.other
  check.occasion(land)
  feud.odds = (measure.might(land) + 1) / (measure.might(other) + 1)
  if not (earlier and earlier.peace and feuds.is_begun_by(earlier, land)) then return end

  local is_soon = feud.since - (earlier.truce_ends or earlier.ended) <= settings.within
  -- What was only occupied went back at the peace.
  local had_result = (earlier.transfers or {})[1]
  if not is_soon or had_result or feud.odds >= earlier.odds * settings.better_odds then return end
  feud.round = (earlier.round or 1) + 1
  check.report {
    land = land, other = other, size = feud.round,
    text = ("%s declared war on %s again, %s after a peace that changed nothing: %d wars in a row.")
      :format(land.name, other.name, words.count(feud.since - earlier.ended, "turn"), feud.round),
  }
end)

-- A land allies with another or guarantees it, and ends that bond a few turns later.

local checking = require "checking"
local words = require "words"

local check, settings = checking.check("fickle_friend", {
  description = "Drops an ally or a ward that it has only just taken",
  per = "bonds made",
  settings = { within = 5 },
})

-- By land, then by its ally or ward: the turn in which the bond began.
mod.storage.bonded = {}

local function bind(land, other)
  checking.within(mod.storage.bonded, land)[other] = world.turn
  check.occasion(land)
end

local function loosen(event)
  local land, other = event.land, event.other
  local since = (mod.storage.bonded[land] or {})[other]
  -- A fall, a submission or the other's attack ends a bond by no choice of the land's.
  local war = land:war(other)
  local is_choice = land.alive and other.alive and not land.overlord and not other.overlord
    and (not war or war.attacker == land)
  if not since or not is_choice or event.turn - since > settings.within then return end
  mod.storage.bonded[land][other] = nil
  check.report {
    land = land, other = other, size = since - event.turn,
    text = ("%s dropped %s %s after binding itself to it.")
      :format(land.name, other.name, words.count(event.turn - since, "turn")),
  }
end

mod.on("alliance_formed", function(event)
  if event.kind == "vassal" then return end
  bind(event.land, event.other)
  bind(event.other, event.land)
end)
mod.on("guarantee_given", function(event) bind(event.land, event.other) end)
mod.on("alliance_ended", loosen)
mod.on("guarantee_ended", loosen)

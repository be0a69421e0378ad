-- A land gives up provinces or its freedom for peace, just as others have come to fight on its side.

local checking = require "checking"
local treaties = require "treaties"
local words = require "words"

local check, settings = checking.check("hasty_peace", {
  description = "Gives up land just as strong friends have joined its war",
  per = "peaces",
  settings = {
    -- They joined within this many turns, and have this share of its army between them.
    within = 3,
    share = 1,
  },
})

-- By land: when each friend last came to its aid.
mod.storage.helped = {}

mod.on("war_declared", function(event)
  if event.kind ~= "join_war" or not event.ally then return end
  checking.within(mod.storage.helped, event.ally)[event.land] = { turn = event.turn, war = event.war }
end)

local function judge(land, other, peace, transfers)
  check.occasion(land)
  local friends, troops = {}, 0
  for friend, help in pairs(mod.storage.helped[land] or {}) do
    if help.war == peace.war and peace.turn - help.turn <= settings.within then
      friends[#friends + 1], troops = friend, troops + friend.army
    end
  end
  local has_ceded = treaties.ceded_by(transfers, land)[1] or peace.vassal == land
  if troops == 0 or troops < settings.share * land.army or not has_ceded then return end
  check.report {
    land = land, other = other, size = troops / (land.army + 1),
    text = ("%s gave way to %s, when %s had just joined it with %s troops.")
      :format(land.name, other.name, words.names(friends), words.number(troops)),
  }
end

treaties.on(function(peace, transfers)
  if peace.type ~= "peace_made" or peace.winner then return end
  judge(peace.land, peace.other, peace, transfers)
  judge(peace.other, peace.land, peace, transfers)
end)

-- A side wins a war, and yet one of its lands is gone, or has lost much of its ground for good.

local checking = require "checking"
local measure = require "measure"
local sides = require "sides"
local treaties = require "treaties"
local words = require "words"

local check, settings = checking.check("lost_victory", {
  description = "Wins a war, and leaves a land of its side destroyed or stripped",
  per = "wars won",
  settings = {
    -- The side leads by this war score at the end, and the land has ceded this share of its worth.
    war_score = 25,
    share = 0.25,
  },
})

-- By war, then by land: the worth that it has ceded in that war's treaties, less what it has gained.
mod.storage.ceded = {}

treaties.on(function(treaty, transfers)
  if treaty.type ~= "peace_made" then return end
  local ceded = checking.within(mod.storage.ceded, treaty.war)
  for _, transfer in ipairs(transfers) do
    local worth = transfer.province and measure.worth(transfer.province) or 0
    ceded[transfer.giver] = (ceded[transfer.giver] or 0) + worth
    ceded[transfer.taker] = (ceded[transfer.taker] or 0) - worth
  end
end)

mod.on("war_ended", function(event)
  local roll, ceded = sides.of(event.war), mod.storage.ceded[event.war] or {}
  local won = event.score > 0 and "attackers" or "defenders"
  local leader, victims = roll.leaders[won], {}
  mod.storage.ceded[event.war] = nil
  if not leader or math.abs(event.score) < settings.war_score then return end
  check.occasion(leader)
  for land, worth in pairs(ceded) do
    local is_stripped = worth > 0 and worth >= settings.share * (land.score + worth)
    victims[#victims + 1] = roll.side[land] == won and is_stripped and land or nil
  end
  if not victims[1] then return end
  check.report {
    land = leader, other = victims[1], size = math.abs(event.score),
    text = ("%s's side won its war by %d, and left %s destroyed or stripped.")
      :format(leader.name, math.abs(event.score), words.names(victims)),
  }
end)

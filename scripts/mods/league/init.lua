-- A league of nations.  realpolitik run europe --mod league
--
--   members       a field and two orders
--   sanctions     a vote on every aggressor, and what follows from it
--   intervention  a second vote, by which the members nearby enter a fellow member's war

local add_motive = require("toolkit.motives").add
local members = require "members"
local settings = require "settings"
require "sanctions"
require "intervention"

-- A league that holds this share of the world deters in full.
local FEARSOME = 0.5

for _, decision in ipairs { "war", "demand" } do
  add_motive(decision, "the League would act", settings.deterrence, function(_, other)
    -- It fights only for a member.
    return math.min(1, members.share() / FEARSOME) * (other.fields.league and 1 or 0.5)
  end)
end

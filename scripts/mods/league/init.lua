-- A league of nations.  realpolitik run europe --mod league
--
--   members       a field and two orders
--   sanctions     a vote on whoever attacks a member, and what follows from it
--   intervention  a second vote, by which the members nearby enter the victim's war

local add_motive = require("toolkit.motives").add
local members = require "members"
local settings = require "settings"
require "sanctions"
require "intervention"

-- A league that holds this share of the world deters in full.
local FEARSOME = 0.5

for _, decision in ipairs { "war", "demand" } do
  add_motive(decision, "the League would act", settings.deterrence, function(me, other)
    return other.fields.league and me:relation(other) ~= "war" and members.share() / FEARSOME
  end)
end

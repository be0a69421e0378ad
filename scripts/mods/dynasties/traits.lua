-- What a ruler's character adds to each decision: 10 is a leaning, and 50 a good reason.

local add_motive = require("toolkit.motives").add

local TRAITS = {
  warlike = { war = 50, peace = -25 },
  peaceable = { war = -50, peace = 40 },
  sociable = { pact = 30, alliance = 40 },
  proud = { peace = -40, alliance = -30 },
}

for trait, wishes in pairs(TRAITS) do
  local function has_trait(me) return me.fields.ruler_trait == trait end
  for decision, points in pairs(wishes) do add_motive(decision, ("a %s ruler"):format(trait), points, has_trait) end
end

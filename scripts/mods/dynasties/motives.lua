-- One wish, told to each of the three AIs in the way that it understands.

local classic = require "classic"
local strategist = require "strategist"
local utility = require "utility"

-- The entries of the classic AI's tables that stand for each decision.
local ACTIONS = {
  war = { "conquer", "war_neighbour" },
  peace = { "agree_peace" },
  pact = { "agree_pact" },
  alliance = { "agree_alliance" },
}

--- While `holds(me, other)`, add `points` to a decision. 50 of them triple a chance, and -50 cut it to a third.
return function(decision, label, points, holds)
  local function motive(me, other) return holds(me, other) and points end
  strategist.motive(decision, label, motive)
  utility.motive(decision, label, motive)

  local factor = points > 0 and 1 + points / 25 or 1 / (1 - points / 25)
  for _, action in ipairs(ACTIONS[decision]) do
    classic.multiplier(action, label, function(me, other) return holds(me, other) and factor or 1 end)
  end
end

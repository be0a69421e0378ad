-- One wish, told to each of the three AIs in the way that it understands.

local classic = require "classic"
local strategist = require "strategist"
local utility = require "utility"

local motives = {}

-- The entries of the classic AI's tables that stand for each decision.
local ACTIONS = {
  war = { "conquer", "war_neighbour" },
  peace = { "agree_peace" },
  pact = { "agree_pact" },
  alliance = { "agree_alliance" },
}

--- Add points to a decision of every bundled AI. For `classic`, 50 triple a chance, and -50 cut it to a third.
---@param decision "war"|"peace"|"pact"|"alliance"
---@param label string
---@param points number
---@param holds fun(me: Land, other: Land): boolean|number|nil Whether they count, or what share does, up to 1.
function motives.add(decision, label, points, holds)
  local function motive(me, other)
    local share = holds(me, other)
    return share and (share == true and points or math.max(0, math.min(1, share)) * points)
  end
  strategist.motive(decision, label, motive)
  utility.motive(decision, label, motive)

  for _, action in ipairs(ACTIONS[decision]) do
    classic.multiplier(action, label, function(me, other)
      local given = motive(me, other) or 0
      return given >= 0 and 1 + given / 25 or 1 / (1 - given / 25)
    end, math.max(1, 1 + points / 25))
  end
end

return motives

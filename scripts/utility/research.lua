-- The next technology, and the form of government.

local learning = require "toolkit.research"
local decisions = require "decisions"

local LIKING = 50
local REFORM_FLOOR = 5
-- An institution is a luxury: it waits until the treasury holds this many times its price.
local REFORM_RESERVE = 2
-- What a point of a mod's motive adds to an institution's worth.
local REFORM_POINT = 0.2

-- So many points settle the matter.
local URGED = 150

local research = {}

local count_research, count_reform = mod.counter("research", "technology"), mod.counter("research", "institution")

--- How much a modifier helps. Upkeep is the only one that is better lower.
local function benefit(modifiers, name) return (modifiers[name] or 0) * (name == "upkeep" and -1 or 1) end

local function study(me, weights)
  return learning.study(me, function(technology)
    local liking = benefit(technology.modifiers, weights.likes) > 0 and LIKING or 0
    return weights.research * (100 + liking) * 10 // (technology.cost + 5)
  end, decisions.research)
end

--- Income and strength count for every personality, and what it likes counts once more.
local function worth(institution, weights)
  local modifiers = institution.modifiers
  local strength = benefit(modifiers, "attack") * weights.attack + benefit(modifiers, "defence") * weights.peace
  return benefit(modifiers, "income") + benefit(modifiers, "upkeep") // 3 + strength // 100
    + benefit(modifiers, weights.likes)
end

local function reform(me, weights)
  return learning.reform(me, function(institution, present)
    return worth(institution, weights) - (present and worth(present, weights) or 0)
  end, REFORM_FLOOR, decisions.adopt, REFORM_POINT)
end

--- An institution that mods' motives call for is no luxury, and is adopted as soon as it can be paid for.
local function reform_as_urged(me)
  return learning.reform(me, function() return 0 end, URGED - 1, decisions.adopt)
end

--- The gold that it wants in hand before it thinks of an institution.
function research.reserve(me) return REFORM_RESERVE * me:price("adopt") end

function research.turn(me, weights)
  if world.rules.lab_research == 0 then return end
  if not me.researching and study(me, weights) then count_research() end
  local has_gold_to_spare = world.turn % 10 == 0 and me.gold >= research.reserve(me)
  if has_gold_to_spare and reform(me, weights) or decisions.adopt[1] and reform_as_urged(me) then count_reform() end
end

return research

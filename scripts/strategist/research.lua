-- The next technology and the form of government, judged by their modifiers, so that mods' own count too.

local learning = require "toolkit.research"
local decisions = require "decisions"
local settings = require "settings"

-- What a percent of each modifier is worth, in percent of income.
local RATES = { income = 1, attack = 0.5, defence = 0.3, research = 0.2, upkeep = -0.25, growth = 0.02 }
-- The share of its worth that a technology or an institution passes on to what it requires.
local STEPPING_STONE = 0.4
local REFORM_INTERVAL = 6
-- What a point of a mod's motive adds to a technology's score, and to an institution's share of the income.
local STUDY_POINT, REFORM_POINT = 0.5, 0.002

local count_research, count_reform = mod.counter("economy", "technology"), mod.counter("economy", "institution")

local research = {}

--- A function of a technology or an institution, worked out once for each taste for attack. They never change.
local function remembered(compute)
  local by_taste = {}
  return function(entry, weights, name)
    local known = by_taste[weights.attack] or {}
    by_taste[weights.attack], known[entry] = known, known[entry] or compute(entry, weights, name)
    return known[entry]
  end
end

local benefit = remembered(function(entry, weights)
  local sum = 0
  for modifier, percent in pairs(entry.modifiers) do
    sum = sum + percent * (RATES[modifier] or 0) * (modifier == "attack" and weights.attack or 1)
  end
  return sum
end)

local function opens(name, entries, weights)
  local sum = 0
  for _, entry in pairs(entries) do
    for _, needed in ipairs(entry.requires) do
      if needed == name then sum = sum + math.max(0, benefit(entry, weights)) / #entry.requires end
    end
  end
  return sum
end

local score = remembered(function(technology, weights, name)
  local later = opens(name, world.technologies, weights) + opens(name, world.institutions, weights)
  return 100 * (benefit(technology, weights) + STEPPING_STONE * later) / technology.cost
end)

local function study(me, weights)
  local function to_us(technology, name) return score(technology, weights, name) end
  return learning.study(me, to_us, decisions.research, STUDY_POINT)
end

local function reform(me, weights, patience)
  return learning.reform(me, function(institution, present)
    return (benefit(institution, weights) - (present and benefit(present, weights) or 0)) * me.income / 100
  end, me:price("adopt") / math.max(1, patience), decisions.adopt, REFORM_POINT * me.income)
end

---@param me Land
---@param weights Temperament
---@param patience number The most turns that a reform may take to pay for itself.
function research.turn(me, weights, patience)
  if not settings.use.economy then return end
  local is_due, memory = world.turn % REFORM_INTERVAL == 0, me.memory
  if not me.researching and world.rules.lab_research > 0 and (is_due or not memory.has_nothing_to_study) then
    memory.has_nothing_to_study = not study(me, weights) or nil
    if me.researching then count_research() end
  end
  local can_reform = is_due and me.gold >= me:price("adopt")
  if can_reform and reform(me, weights, math.min(patience, world.rules.institution_turns)) then count_reform() end
end

return research

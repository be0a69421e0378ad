-- The next technology and the form of government, judged by their modifiers, so that mods' own count too.

local choose = require "toolkit.choose"
local settings = require "settings"

-- What a percent of each modifier is worth, in percent of income.
local RATES = { income = 1, attack = 0.5, defence = 0.3, research = 0.2, upkeep = -0.25, growth = 0.02 }
-- The share of its worth that a technology or an institution passes on to what it requires.
local STEPPING_STONE = 0.4
local REFORM_INTERVAL = 6

local count_research, count_reform = mod.counter("economy", "technology"), mod.counter("economy", "institution")

local research = {}

local technologies = {}

mod.on("mods_loaded", function()
  for name in pairs(world.technologies) do technologies[#technologies + 1] = name end
end)

-- By the taste for attack, then by technology or institution. Their modifiers never change.
local benefits = {}

local function benefit(entry, weights)
  local taste = weights.attack
  local known = benefits[taste] or {}
  if not known[entry] then
    local sum = 0
    for modifier, percent in pairs(entry.modifiers) do
      sum = sum + percent * (RATES[modifier] or 0) * (modifier == "attack" and taste or 1)
    end
    benefits[taste], known[entry] = known, sum
  end
  return known[entry]
end

local function is_open(me, entry)
  for _, needed in ipairs(entry.requires) do
    if not me.technologies[needed] then return false end
  end
  return true
end

local function opens(name, entries, weights)
  local sum = 0
  for _, entry in pairs(entries) do
    for _, needed in ipairs(entry.requires) do
      if needed == name then sum = sum + math.max(0, benefit(entry, weights)) / #entry.requires end
    end
  end
  return sum
end

local function study(me, weights)
  local options = {}
  for _, name in ipairs(technologies) do
    local technology = world.technologies[name]
    if not me.technologies[name] and is_open(me, technology) then
      local later = opens(name, world.technologies, weights) + opens(name, world.institutions, weights)
      local score = 100 * (benefit(technology, weights) + STEPPING_STONE * later) / technology.cost
      options[#options + 1] = { label = name, score = score }
    end
  end
  local best = choose.one(me, "chooses what to research", options)
  if best and me:research(best.label) then count_research() end
end

local function reform(me, weights, patience)
  local present, options = me.institution and benefit(world.institutions[me.institution], weights) or 0, {}
  for name, institution in pairs(world.institutions) do
    if is_open(me, institution) then
      options[#options + 1] = { label = name, score = (benefit(institution, weights) - present) * me.income / 100 }
    end
  end
  local floor = world.rules.institution_cost / math.max(1, patience)
  local best = choose.one(me, "chooses a form of government", options, floor)
  if best and me:can("adopt", best.label) and me:adopt(best.label) then count_reform() end
end

---@param me Land
---@param weights Temperament
---@param patience number The most turns that a reform may take to pay for itself.
function research.turn(me, weights, patience)
  if not settings.use.economy then return end
  if not me.researching and world.rules.lab_research > 0 then study(me, weights) end
  if world.turn % REFORM_INTERVAL == 0 and me.gold >= world.rules.institution_cost then
    reform(me, weights, math.min(patience, world.rules.institution_turns))
  end
end

return research

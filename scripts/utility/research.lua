-- The next technology, and the form of government.

local choose = require "toolkit.choose"

local LIKING = 50
local REFORM_FLOOR = 5
-- An institution is a luxury: it waits until the treasury holds this many times its price.
local REFORM_RESERVE = 2

local research = {}

local count_research, count_reform = mod.counter("research", "technology"), mod.counter("research", "institution")

--- How much a modifier helps. Upkeep is the only one that is better lower.
local function benefit(modifiers, name) return (modifiers[name] or 0) * (name == "upkeep" and -1 or 1) end

local function is_open(me, entry)
  for _, needed in ipairs(entry.requires) do
    if not me.technologies[needed] then return false end
  end
  return true
end

local function sorted_names(entries)
  local names = {}
  for name in pairs(entries) do names[#names + 1] = name end
  return names
end

local technologies, institutions

mod.on("mods_loaded", function()
  technologies, institutions = sorted_names(world.technologies), sorted_names(world.institutions)
end)

local function study(me, weights)
  local options = {}
  for _, name in ipairs(technologies) do
    local technology = world.technologies[name]
    if not me.technologies[name] and is_open(me, technology) then
      local liking = benefit(technology.modifiers, weights.likes) > 0 and LIKING or 0
      options[#options + 1] = { label = name, score = weights.research * (100 + liking) * 10 // (technology.cost + 5) }
    end
  end
  local best = choose.one(me, "chooses what to research", options)
  if best and me:research(best.label) then count_research() end
end

--- Income and strength count for every personality, and what it likes counts once more.
local function worth(institution, weights)
  local modifiers = institution.modifiers
  local strength = benefit(modifiers, "attack") * weights.attack + benefit(modifiers, "defence") * weights.peace
  return benefit(modifiers, "income") + benefit(modifiers, "upkeep") // 3 + strength // 100
    + benefit(modifiers, weights.likes)
end

local function reform(me, weights)
  local present = me.institution and worth(world.institutions[me.institution], weights) or 0
  local options = {}
  for _, name in ipairs(institutions) do
    local institution = world.institutions[name]
    local gain = worth(institution, weights) - present
    if gain > 0 and is_open(me, institution) and me:can("adopt", name) then
      options[#options + 1] = { label = name, score = gain }
    end
  end
  local best = choose.one(me, "chooses a form of government", options, REFORM_FLOOR)
  if best and me:adopt(best.label) then count_reform() end
end

function research.turn(me, weights)
  if world.rules.lab_research == 0 then return end
  if not me.researching then study(me, weights) end
  if world.turn % 10 == 0 and me.gold >= REFORM_RESERVE * world.rules.institution_cost then reform(me, weights) end
end

return research

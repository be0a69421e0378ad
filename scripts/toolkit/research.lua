-- Choosing the next technology and the form of government, by whatever measure an AI has.

local choose = require "choose"

local research = {}

-- The names in order, which `pairs` would sort anew at each call.
local technologies, institutions = {}, {}

mod.on("mods_loaded", function()
  for name in pairs(world.technologies) do technologies[#technologies + 1] = name end
  for name in pairs(world.institutions) do institutions[#institutions + 1] = name end
end)

--- Whether the land has learned all that a technology, an institution or a building requires.
---@param me Land
---@param entry { requires: string[] }
---@return boolean
function research.is_open(me, entry)
  for _, needed in ipairs(entry.requires) do
    if not me.technologies[needed] then return false end
  end
  return true
end

--- Put the labs to work on the best technology that scores over 0.
---@param me Land
---@param score fun(technology: Technology, name: string): number
---@param decision Decision? Whose motives count too.
---@param scale number? What a point of theirs adds to a score. Default 1.
---@return boolean? begun
function research.study(me, score, decision, scale)
  local options = {}
  for _, name in ipairs(technologies) do
    local technology = world.technologies[name]
    if not me.technologies[name] and research.is_open(me, technology) then
      options[#options + 1] = { label = name, score = score(technology, name) }
      if decision and decision[1] then decision:sway(me, options[#options], scale or 1, name) end
    end
  end
  local best = choose.one(me, "chooses what to research", options)
  return best and me:research(best.label)
end

--- Adopt the institution that gains the most over the present one, if that is more than the floor.
---@param me Land
---@param gain fun(institution: Institution, present: Institution?): number
---@param floor number
---@param decision Decision? Whose motives count too, for the present one as for the others.
---@param scale number? What a point of theirs adds to a gain. Default 1.
---@return boolean? adopted
function research.reform(me, gain, floor, decision, scale)
  local options, present = {}, world.institutions[me.institution or ""]
  local attachment = present and decision and decision:points(me, me.institution) or 0
  for _, name in ipairs(institutions) do
    local institution = world.institutions[name]
    if name ~= me.institution and research.is_open(me, institution) then
      options[#options + 1] = { label = name, score = gain(institution, present) - attachment * (scale or 1) }
      if decision and decision[1] then decision:sway(me, options[#options], scale or 1, name) end
    end
  end
  local best = choose.best(options, floor)
  if best then best.veto = select(2, me:can("adopt", best.label)) end
  best = best and not best.veto and best or nil
  choose.report(me, "chooses a form of government", options, { best }, floor)
  return best and me:adopt(best.label)
end

return research

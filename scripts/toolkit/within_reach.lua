-- The lands on which a land's troops could march.

local terrain = require "terrain"

-- Lands across the sea are in reach if they are no more turns away than this.
local LONGEST_VOYAGE = 6

local surveys = {}

--- What the ways out of a land depend on. The engine gives a new array whenever one of these changes.
local function ground_of(me)
  local ground = { me.provinces }
  for at, ally in ipairs(me.allies) do ground[at + 1] = ally.provinces end
  return ground
end

local function is_same(ground, before)
  for at = 1, math.max(#ground, #before) do
    if ground[at] ~= before[at] then return false end
  end
  return true
end

--- The provinces of others that it could reach, nearest first. The search is dear, and is kept while it holds.
local function survey(me)
  local ground, known = ground_of(me), surveys[me]
  if not known or not is_same(ground, known.ground) then
    local reached, turns = terrain.reach(me, me.provinces, LONGEST_VOYAGE)
    known = { ground = ground, abroad = {}, turns = turns }
    for at = #me.provinces + 1, #reached do
      if not reached[at].sea then known.abroad[#known.abroad + 1] = reached[at] end
    end
    surveys[me] = known
  end
  return known.abroad, known.turns
end

---@param me Land
---@return Land[] lands Nearest first.
---@return table<Land, Province> prizes Each one's richest province among the nearest.
return function(me)
  local lands, prizes = {}, {}
  local abroad, turns = survey(me)
  for at = 1, #abroad do
    local province = abroad[at]
    local owner = province.owner
    if owner then
      local best = prizes[owner]
      if not best then lands[#lands + 1] = owner end
      if not best or turns[province] == turns[best] and province.richness > best.richness then
        prizes[owner] = province
      end
    end
  end
  return lands, prizes
end

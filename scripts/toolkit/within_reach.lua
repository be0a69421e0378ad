-- The lands on which a land's troops could march.

local search = require "search"

-- Lands across the sea are in reach if they are no more turns away than this.
local LONGEST_VOYAGE = 6

---@param me Land
---@return Land[] lands Nearest first.
---@return table<Land, Province> prizes Each one's richest province among the nearest.
return function(me)
  local lands, prizes = {}, {}
  local abroad, turns = search.within(me, LONGEST_VOYAGE)
  for _, province in ipairs(abroad) do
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

-- What every land knows of another's dealings. It is saved with the game.

-- Nothing is remembered for longer.
local MEMORY = 100

local record = {}

local function remember(deed, land)
  local all = mod.storage[deed] or {}
  mod.storage[deed], all[land] = all, all[land] or {}
  table.insert(all[land], world.turn)
end

--- How often a land has lately done such a thing.
---@param deed "extorted"|"yielded"|"bluffed"|"bought"|"left_an_ally"
---@param land Land
---@param turns integer?
---@return integer
function record.times(deed, land, turns)
  local count = 0
  for _, turn in ipairs((mod.storage[deed] or {})[land] or {}) do
    if world.turn - turn < (turns or MEMORY) then count = count + 1 end
  end
  return count
end

mod.on("ultimatum_met", function(event)
  remember("extorted", event.land)
  remember("yielded", event.other)
end)

mod.on("ultimatum_withdrawn", function(event) remember("bluffed", event.land) end)

mod.on("alliance_ended", function(event)
  if event.land:relation(event.other) == "pact" then remember("left_an_ally", event.land) end
end)

mod.on("deal_made", function(event)
  for _, province in ipairs(event.provinces or {}) do
    if province.sovereign then remember("bought", province.sovereign) end
  end
end)

return record

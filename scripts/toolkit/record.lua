-- What lands remember of each other's dealings. It is saved with the game.

-- Nothing is remembered for longer.
local MEMORY = 100

-- After an offer is turned down, a land waits so many turns to repeat it, and twice as long each further time.
local PATIENCE = 10

local record = {}

local function remember(deed, land)
  local all = mod.storage[deed] or {}
  mod.storage[deed], all[land] = all, all[land] or {}
  if all[land][1] and world.turn - all[land][1] >= MEMORY then table.remove(all[land], 1) end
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

local function rebuffs(land, kind) return land.memory.rebuffs and land.memory.rebuffs[kind] end

--- Whether the other land has turned down such an offer of its own too lately, or too often, to be asked again.
---@param me Land
---@param other Land
---@param kind string
---@return boolean
function record.is_rebuffed(me, other, kind)
  -- Offers are private, so these are kept in its own memory, from the first time that it asks.
  me.memory.rebuffs = me.memory.rebuffs or {}
  me.memory.rebuffs[kind] = rebuffs(me, kind) or {}
  local last = rebuffs(me, kind)[other]
  return last ~= nil and world.turn < last.turn + (PATIENCE << math.min(10, last.times - 1))
end

local function note_rebuff(event)
  local by_land = rebuffs(event.land, event.kind)
  if not by_land then return end
  local last = by_land[event.other]
  local times = last and world.turn - last.turn < MEMORY and last.times or 0
  by_land[event.other] = { turn = world.turn, times = times + 1 }
end

mod.on("offer_refused", note_rebuff)
mod.on("offer_lapsed", note_rebuff)

--- The land that last refused its ultimatum, while that is still a ground for war.
---@param me Land
---@return Land?
function record.defier(me)
  local defiers = mod.storage.defiers
  local other = defiers and defiers[me]
  if not other then return nil end
  if other.alive and me:relation(other) == "neutral" and me:has_ground(other) == "ultimatum" then return other end
  defiers[me] = nil
end

mod.on("ultimatum_refused", function(event)
  mod.storage.defiers = mod.storage.defiers or {}
  mod.storage.defiers[event.land] = event.other
end)

mod.on("ultimatum_met", function(event)
  remember("extorted", event.land)
  remember("yielded", event.other)
end)

mod.on("ultimatum_withdrawn", function(event) remember("bluffed", event.land) end)

mod.on("alliance_ended", function(event)
  if event.land:relation(event.other) == "pact" then remember("left_an_ally", event.land) end
end)

mod.on("deal_made", function(event)
  local by_land = rebuffs(event.land, "deal")
  if by_land then by_land[event.other] = nil end
  for _, province in ipairs(event.provinces or {}) do
    if province.sovereign then remember("bought", province.sovereign) end
  end
end)

-- A land that pays at a peace and gains by it has bought what it gains.
mod.on("peace_made", function(event)
  for _, province in ipairs(event.payer and event.provinces or {}) do
    if province.sovereign == event.payer then remember("bought", event.payer) end
  end
end)

return record

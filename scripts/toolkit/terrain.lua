-- The lie of the land: how far troops must go, where the fronts are, and where a few can stop many.

local search = require "search"

local terrain = {}

local NONE = {}

--- `province.borders` as plain arrays, which are quicker to walk. The map never changes, so a cache is safe.
---@type table<Province, Province[]>
terrain.borders = search.borders
local borders = terrain.borders

local function set_of(list)
  local set = {}
  for _, each in ipairs(list) do set[each] = true end
  return set
end

--- A province and all within so many borders of it, on the bare map, nearest first.
---@param province Province
---@param radius integer
---@return Province[]
function terrain.around(province, radius)
  local found, steps = { province }, { [province] = 0 }
  for _, here in ipairs(found) do
    if steps[here] >= radius then break end
    for _, there in ipairs(borders[here]) do
      if not steps[there] then steps[there], found[#found + 1] = steps[here] + 1, there end
    end
  end
  return found
end

--- The province fewest borders away that passes a test, on the bare map. The lowest id wins a tie.
---@param province Province
---@param test fun(province: Province): boolean?
---@return Province?
---@return integer? borders
function terrain.nearest(province, test)
  local ring, seen, steps = { province }, { [province] = true }, 0
  while #ring > 0 do
    local next_ring, found = {}, nil
    for _, here in ipairs(ring) do
      if test(here) and (not found or here.id < found.id) then found = here end
      for _, there in ipairs(borders[here]) do
        if not seen[there] then seen[there], next_ring[#next_ring + 1] = true, there end
      end
    end
    if found then return found, steps end
    ring, steps = next_ring, steps + 1
  end
end

--- Where a land's troops can get to from the nearest of `sources`: through own, allied and sea
--- provinces, and one step beyond. Ways are the same in both directions, so from a target it also
--- finds the armies that could march on it. A march of n turns arrives in `world.turn + n - 1`.
---@param land Land
---@param sources Province[]
---@param limit integer? The most turns.
---@param is_last (fun(province: Province): boolean?)? Ends the search early. Only the provinces reached are then sure.
---@return Province[] reached Nearest first, beginning with the sources.
---@return table<Province, integer> turns
---@return table<Province, Province> source The one from which each was reached.
function terrain.reach(land, sources, limit, is_last)
  local ways = search.new(land, sources, limit)
  local reached, last = ways.reached, search.run(ways, is_last)
  for at = #reached, (last or #reached) + 1, -1 do reached[at] = nil end
  return reached, ways.turns, ways.source
end

--- `terrain.reach` from one province, remembered for as long as it holds. Do not change what it gives.
---@param land Land
---@param province Province
---@param limit integer?
---@return Province[] reached
---@return table<Province, integer> turns
function terrain.from(land, province, limit) return search.from(land, province, limit) end

--- The troops that a land could bring to a province within so many turns, besides those already there.
---@param land Land
---@param province Province
---@param turns integer
---@return integer
function terrain.troops_within(land, province, turns)
  local troops = 0
  for _, each in ipairs((terrain.from(land, province, turns))) do
    if each ~= province then troops = troops + (each.owner == land and each.army or each.guests[land] or 0) end
  end
  return troops
end

--- Where a land touches its foes.
---@param land Land
---@param foes Land[]? Default: its enemies.
---@param among Province[]? Default: its own provinces.
---@return Province[] front Those of them that do.
---@return Province[] facing The foes' provinces beside them.
function terrain.front(land, foes, among)
  local hostile, front, facing, seen = set_of(foes or land.enemies), {}, {}, {}
  for _, own in ipairs(#(foes or land.enemies) > 0 and (among or land.provinces) or NONE) do
    local beside = borders[own]
    for at = 1, #beside do
      local other = beside[at]
      if hostile[other.owner] then
        if front[#front] ~= own then front[#front + 1] = own end
        if not seen[other] then seen[other], facing[#facing + 1] = true, other end
      end
    end
  end
  return front, facing
end

local dry_provinces = 0
for _, province in ipairs(world.provinces) do dry_provinces = dry_provinces + (province.sea and 0 or 1) end

local any_free, looked_in_turn

--- Most games soon have no free land, so look once a turn, and spare every land its search.
local function has_free_land()
  if looked_in_turn ~= world.turn then
    local held = 0
    for _, land in ipairs(world.living) do held = held + #land.provinces end
    any_free, looked_in_turn = held < dry_provinces, world.turn
  end
  return any_free
end

local function by_id(a, b) return a.id < b.id end

-- The engine gives a land a new array of provinces whenever they may have changed.
local outskirts = {}

--- The dry provinces beside a land's own that are not its own, by id.
local function outskirts_of(land)
  local found, provinces = outskirts[land], land.provinces
  if found and found.of == provinces then return found end
  local seen = {}
  found = { of = provinces }
  for _, own in ipairs(provinces) do
    for _, beside in ipairs(borders[own]) do
      if not seen[beside] and beside.owner ~= land and not beside.sea then found[#found + 1] = beside end
      seen[beside] = true
    end
  end
  table.sort(found, by_id)
  outskirts[land] = found
  return found
end

--- The undeveloped provinces beside a land's own, by id.
---@param land Land
---@param turns integer? Instead, all that its troops could reach in so many turns, nearest first.
---@return Province[]
function terrain.frontier(land, turns)
  local found = {}
  if not has_free_land() then return found end
  for _, province in ipairs(turns and search.within(land, turns) or outskirts_of(land)) do
    if not province.owner then found[#found + 1] = province end
  end
  return found
end

--- How many turns each province lies behind the front, and the part of the front nearest to it.
---@param land Land
---@param foes Land[]? Default: its enemies.
---@return table<Province, integer> depth 0 on the front; nil where no way leads to it.
---@return table<Province, Province> nearest
function terrain.depth(land, foes)
  local _, depth, nearest = terrain.reach(land, (terrain.front(land, foes)))
  return depth, nearest
end

--- A province's richness and buildings, scaled from 0 to 2 by where it lies: up where the land's other
--- provinces are nearer than its foes', down where they are further.
---@param land Land
---@param province Province
---@param foes Land[]? Default: its enemies.
---@return number
function terrain.worth(land, province, foes)
  foes = foes or land.enemies
  local hostile, buildings = set_of(foes), province.buildings
  local plain = province.richness + buildings.mine + buildings.lab + buildings.barracks + buildings.fort
  if #foes == 0 then return plain end
  local _, friend = terrain.nearest(province, function(each) return each.owner == land and each ~= province end)
  local _, foe = terrain.nearest(province, function(each) return hostile[each.owner] and each ~= province end)
  return friend and foe and plain * 2 * foe / (friend + foe) or plain
end

--- The cheapest cut between the foes and `goals`, among the land's own provinces. Sea cannot be held.
local function cut(land, foes, goals, capacity)
  local sources, capacities, unblockable = {}, {}, 1
  for _, own in ipairs(land.provinces) do
    capacities[own] = capacity(own)
    unblockable = unblockable + capacities[own]
  end
  for _, foe in ipairs(foes or land.enemies) do
    table.move(foe.provinces, 1, #foe.provinces, #sources + 1, sources)
  end
  for _, each in ipairs((terrain.reach(land, goals))) do
    if each.sea then capacities[each] = unblockable end
  end
  local provinces, flow = world.cut(sources, goals, capacities)
  if provinces and flow < unblockable then return provinces, flow end
end

--- The fewest own provinces that shut the foes out of `goals`; of equal sets, the furthest forward.
--- It asks the engine for a minimum cut, which is slow: not for every land in every turn.
---@param land Land
---@param foes Land[]? Default: its enemies.
---@param goals Province[]? Default: its capital.
---@return Province[]? chokepoints Nil if a foe can reach a goal directly, by land or sea.
function terrain.chokepoints(land, foes, goals)
  return (cut(land, foes, goals or { land.capital }, function() return 1 end))
end

--- The capacity of a front: the troops in the weakest line of garrisons between the foes and `goals`.
---@param land Land
---@param foes Land[]? Default: its enemies.
---@param goals Province[]? Default: its capital.
---@return integer? troops Nil if a foe can reach a goal directly, by land or sea.
---@return Province[]? line
function terrain.capacity(land, foes, goals)
  local line, troops = cut(land, foes, goals or { land.capital }, function(own) return own.army end)
  return troops, line
end

--- Tell `why` of the land's front and chokepoints.
---@param me Land
---@param foes Land[]? Default: its enemies.
function terrain.report(me, foes)
  if not me.traced then return end
  local front, facing = terrain.front(me, foes)
  if #front == 0 then return end
  me:note("surveys the front", { front = front, facing = facing, chokepoints = terrain.chokepoints(me, foes) })
end

return terrain

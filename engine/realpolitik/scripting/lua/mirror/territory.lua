-- The map in the mirror: borders, who holds what, and which lands lie near each other.

local declared = require "declared"
local expect = require "api.expect"
local guard = require "sandbox.guard"
local mirror = require "mirror.mirror"
local readonly = require "sandbox.readonly"
local records = require "mirror.records"

local lands, land_data = mirror.lands, mirror.land_data
local provinces, province_data = mirror.provinces, mirror.province_data
local forget_fetched, set_province = mirror.forget_fetched, mirror.set_province
local array, sort, unpack, unpack_bytes = readonly.array, table.sort, table.unpack, string.unpack

local NOBODY, NONE = -1, {}
-- About what a step of a search would cost in counted instructions.
local STEP_COST = 30

local territory = {}

-- By province: the provinces beside it, its owner, and the lands whose first capital it is.
local borders, owners, home_of, slow = {}, {}, {}, {}
-- By land: its provinces, how many borders it shares with each other land, and its first capital.
local holdings, contacts, homes = {}, {}, {}
-- By province, once asked for: the first capitals beside it.
local known_capitals = {}

--- Takes `Atlas.flat_borders`.
function territory.draw(listed, slow_rows)
  local at = 1
  for index = 0, #provinces do
    borders[index], owners[index] = { unpack(listed, at + 1, at + listed[at]) }, NOBODY
    at = at + listed[at] + 1
  end
  for row = 1, #slow_rows, 3 do slow[slow_rows[row] << 32 | slow_rows[row + 1]] = slow_rows[row + 2] end
end

function territory.add_lands(first_capitals)
  known_capitals = {}
  for position, home in ipairs(first_capitals) do
    local index = #lands - #first_capitals + position
    holdings[index], contacts[index] = {}, {}
    if home ~= NOBODY then
      homes[index], home_of[home] = home, home_of[home] or {}
      table.insert(home_of[home], index)
    end
  end
end

function territory.crossing(a, b)
  if #borders[b] < #borders[a] then a, b = b, a end
  local beside = borders[a]
  for at = 1, #beside do
    if beside[at] == b then return slow[a << 32 | b] or 1 end
  end
end

function mirror.derive.province.borders(index)
  local list = { unpack(borders[index]) }
  for at = 1, #list do list[at] = provinces[list[at]] end
  return array(list)
end

function mirror.derive.land.provinces(index) return mirror.in_order(holdings[index], provinces) end

function mirror.derive.land.neighbours(index) return mirror.in_order(contacts[index], lands) end

local function count_holding(land, index, change)
  local data, ours, beside = land_data[land], contacts[land], borders[index]
  holdings[land][index], data.provinces = change > 0 or nil, nil
  for at = 1, #beside do
    local other = owners[beside[at]]
    if other ~= NOBODY and other ~= land then
      local before = ours[other]
      local shared = (before or 0) + change
      if shared == 0 then shared = nil end
      ours[other], contacts[other][land] = shared, shared
      if not (before and shared) then data.neighbours, land_data[other].neighbours = nil, nil end
    end
  end
end

local BUILDINGS, MODIFIERS = declared.fields.buildings, declared.fields.modifiers
local NO_GUESTS = readonly.table("guests", {})

-- By number: the sets that provinces share.
local building_sets, modifier_sets = {}, {}

local function with_zeros(what, amounts, names)
  for name in next, names do amounts[name] = amounts[name] or 0 end
  return records.seal(what, amounts, names)
end

function territory.fit(number, buildings, modifiers)
  building_sets[number] = with_zeros("buildings", buildings, BUILDINGS)
  modifier_sets[number] = with_zeros("modifiers", modifiers, MODIFIERS)
end

function territory.declare_building(name)
  BUILDINGS[name] = "integer"
  for _, set in next, building_sets do with_zeros("buildings", readonly.content(set), BUILDINGS) end
end

-- By province, if it has any: the table behind its `guests`.
local guests = {}

--- `rows` has seven numbers of 8 bytes for each province. Its guests follow, by `add_guest`.
function territory.reshape(rows)
  for at = 1, #rows, 7 * 8 do
    local index, owner, sovereign, army, population, richness, fitting = unpack_bytes("=i8i8i8i8i8i8i8", rows, at)
    local data, loser = province_data[index], owners[index]
    set_province(index, army, population)
    forget_fetched(data)
    data.richness, data.buildings, data.modifiers = richness, building_sets[fitting], modifier_sets[fitting]
    data.sovereign, data.guests, guests[index] = lands[sovereign], NO_GUESTS, nil
    if loser ~= owner then
      if loser ~= NOBODY then count_holding(loser, index, -1) end
      owners[index], data.owner = owner, lands[owner]
      if owner ~= NOBODY then count_holding(owner, index, 1) end
    end
  end
end

function territory.add_guest(index, land, troops)
  if not guests[index] then
    guests[index] = {}
    province_data[index].guests = readonly.table("guests", guests[index])
  end
  guests[index][lands[land]] = troops
end

function mirror.derive.land.home(index) return provinces[homes[index]] end

--- The first capitals beside a province, by id.
local function capitals_beside(province)
  if not known_capitals[province] then
    local found = {}
    for _, beside in ipairs(borders[province]) do found[#found + 1] = home_of[beside] and beside end
    known_capitals[province] = found
  end
  return known_capitals[province]
end

--- At least `wanted` living lands, by the borders between their first capitals and that of `index`,
--- then by those capitals' ids. Lands to which no way leads come last.
local function rank(index, wanted)
  local ranking, is_ranked, ring, seen, steps = {}, {}, { homes[index] }, {}, 0
  local function is_new(other) return other ~= index and lands[other].alive and not is_ranked[lands[other]] end
  local function add(other)
    if is_new(other) then ranking[#ranking + 1], is_ranked[lands[other]] = lands[other], true end
  end
  -- A land born in play can have the first capital of another.
  for _, other in ipairs(home_of[homes[index]] or NONE) do add(other) end
  while ring[1] and #ranking < wanted do
    -- Looking ahead for capitals spares the last ring, which beyond a sea can be the whole map.
    local found, further = {}, {}
    for _, province in ipairs(ring) do
      local lacking = wanted - #ranking
      for _, capital in ipairs(capitals_beside(province)) do
        found[#found + 1], lacking = capital, is_new(home_of[capital][1]) and lacking - 1 or lacking
        if lacking == 0 then break end
      end
    end
    sort(found)
    for _, capital in ipairs(found) do
      for _, other in ipairs(#ranking < wanted and home_of[capital] or NONE) do add(other) end
    end
    for _, province in ipairs(#ranking < wanted and ring or NONE) do
      for _, beside in ipairs(borders[province]) do
        if not seen[beside] then further[#further + 1], seen[beside] = beside, true end
      end
    end
    ring, steps = further, steps + #found + #further
  end
  local is_whole = #ranking < wanted
  for _, land in ipairs(is_whole and mirror.world.lands or NONE) do add(readonly.land_index[land]) end
  guard.charge(STEP_COST * steps)
  return { ranking = ranking, is_ranked = is_ranked, is_whole = is_whole }
end

-- By land: a ranking, and the list that was last drawn from it.
local rankings = {}

function territory.nearest(index, asked)
  local known = rankings[index]
  if known and asked and known.count == asked then return known.nearest end
  local count = math.max(0, math.min(expect.integer(asked, "count"), #lands))
  if not known or #known.ranking < count and not known.is_whole then
    -- With some to spare, for when lands fall.
    known = guard.unhooked(rank, index, count + count // 2)
    rankings[index] = known
  end
  guard.charge(count)
  known.count, known.nearest = asked, array { unpack(known.ranking, 1, math.min(count, #known.ranking)) }
  return known.nearest
end

table.insert(mirror.on_rise, function() rankings = {} end)

table.insert(mirror.on_fall, function(land)
  for _, known in next, rankings do
    if known.is_ranked[land] then
      local ranking, place = known.ranking, 1
      while ranking[place] ~= land do place = place + 1 end
      table.remove(ranking, place)
      if known.count and place <= known.count then known.count = nil end
    end
  end
end)

return territory

-- The world as plain Lua tables. A field is read in about 30 ns here and 340 ns from a Python object.
-- Python pushes what changes; whatever can be derived is worked out when it is first read.

local context = require "context"
local declared = require "declared"
local dice = require "dice"
local expect = require "expect"
local host = require("guard").host
local readonly = require "readonly"
local records = require "records"

local land_index, province_index = readonly.land_index, readonly.province_index
local array, sort = readonly.array, table.sort

local mirror = {}

-- All by index, counted from 0 as in Python.
local lands, land_data, provinces, province_data = {}, {}, {}, {}
local holdings, borders, memories = {}, {}, {}
mirror.lands, mirror.provinces, mirror.memories = lands, provinces, memories

--- By land, then by the other land. Neutral pairs are absent.
mirror.states, mirror.since, mirror.ends = {}, {}, {}
--- The dice key of each land.
mirror.keys = {}

-- A private key, so that mods cannot read it through the proxy.
local INDEX = {}

local function in_order(set, pieces)
  local list = {}
  for index in next, set do list[#list + 1] = index end
  sort(list)
  for at = 1, #list do list[at] = pieces[list[at]] end
  return array(list)
end

local function related(state)
  return function(index)
    local found = {}
    for other, its in next, mirror.states[lands[index]] do
      if its == state or not state and its ~= "war" then found[land_index[other]] = true end
    end
    return in_order(found, lands)
  end
end

local function letters(what, sent)
  return function(index)
    local found = host.letters(index, what, sent)
    return found and array(records.append({}, what, found)) or readonly.EMPTY
  end
end

local function pledged(kind, given)
  return function(index)
    local found = host.pledged(index, kind, given)
    for at = 1, found and #found or 0 do found[at] = lands[found[at]] end
    return found and array(found) or readonly.EMPTY
  end
end

local function those_of(list, keep)
  local found = {}
  for _, each in ipairs(list) do
    if keep(each) then found[#found + 1] = each end
  end
  return array(found)
end

local derive_for_land = {
  guarantees = pledged("guarantee", true),
  guarantors = pledged("guarantee", false),
  coalitions = pledged("coalition", true),
  coalition = pledged("coalition", false),
  calls = function(index) return those_of(lands[index].offers, function(it) return it.enemy end) end,
  vassals = function(index)
    return those_of(lands[index].allies, function(it) return it.overlord == lands[index] end)
  end,
  enemies = related "war",
  allies = related "alliance",
  partners = related(),
  offers = letters("offer", false),
  sent_offers = letters("offer", true),
  ultimatums = letters("ultimatum", false),
  sent_ultimatums = letters("ultimatum", true),
  provinces = function(index) return in_order(holdings[index], provinces) end,
}

function derive_for_land.neighbours(index)
  local found = {}
  for own in next, holdings[index] do
    local beside = borders[own]
    for at = 1, #beside do
      local owner = rawget(province_data[beside[at]], "owner")
      if owner then found[land_index[owner]] = true end
    end
  end
  found[index] = nil
  return in_order(found, lands)
end

local derive_for_province = {}

function derive_for_province.borders(index)
  local list = {}
  for at, other in ipairs(borders[index]) do list[at] = provinces[other] end
  return array(list)
end

local marches = {}
local derive_for_world = {}

function derive_for_world.marches()
  records.append(marches, "march", host.marches(#marches))
  return array(table.move(marches, 1, #marches, 1, {}))
end

function derive_for_world.living()
  local list = {}
  for index = 0, #lands do
    if land_data[index].alive then list[#list + 1] = lands[index] end
  end
  return array(list)
end

--- Fields that are worked out at every read, by what has them.
mirror.always_fresh = { land = {}, province = {}, world = {} }

function mirror.always_fresh.land.memory(index)
  return context.role == "asking" and readonly.view(memories[index]) or memories[index]
end

local function completing(what, derivations)
  local fields, members, fresh = declared.fields[what], declared.members[what], mirror.always_fresh[what]
  return {
    __index = function(data, key)
      local derive = derivations[key]
      if derive then
        local value = derive(rawget(data, INDEX))
        data[key] = value
        return value
      elseif fresh[key] then
        return fresh[key](rawget(data, INDEX))
      elseif not fields[key] then
        expect.no_field(what, key, members)
      end
    end,
  }
end

local function id_of(piece) return piece.id end

local function joined(a, b)
  local left = (land_index[a] or province_index[a]) and a.id or a
  return left .. ((land_index[b] or province_index[b]) and b.id or b)
end

local function new_piece(what, data, completion)
  local meta = readonly.metatable(what, setmetatable(data, completion), declared.fields[what])
  meta.__tostring, meta.__concat = id_of, joined
  return setmetatable({}, meta)
end

local world = setmetatable({}, completing("world", derive_for_world))
mirror.world = world
mirror.readonly_world = readonly.table("world", world, declared.fields.world)

function mirror.add_lands(rows, methods)
  local completion, list = completing("land", derive_for_land), {}
  for at, data in ipairs(rows) do
    local index = at - 1
    for name, method in next, methods do data[name] = method end
    data[INDEX], data.traced = index, false
    local land = new_piece("land", data, completion)
    lands[index], land_data[index], list[at] = land, data, land
    land_index[land], expect.land_by_id[data.id] = index, land
    holdings[index], memories[index] = {}, {}
    mirror.states[land], mirror.since[land], mirror.ends[land] = {}, {}, {}
    mirror.keys[land] = dice.key(data.id)
  end
  world.lands = array(list)
end

function mirror.add_provinces(ids, names, seas, all_borders)
  local completion, list = completing("province", derive_for_province), {}
  for at = 1, #ids do
    local index = at - 1
    local data = { id = ids[at], name = names[at], sea = seas[at], [INDEX] = index }
    local province = new_piece("province", data, completion)
    provinces[index], province_data[index], list[at] = province, data, province
    province_index[province], expect.province_by_id[ids[at]] = index, province
    borders[index] = all_borders[at]
  end
  world.provinces = array(list)
end

local slow = {}

--- Each row is: one province, the other, turns.
function mirror.set_slow_borders(rows)
  for at = 1, #rows, 3 do slow[rows[at] << 32 | rows[at + 1]] = rows[at + 2] end
end

function mirror.crossing(a, b)
  local beside = borders[a]
  for at = 1, #beside do
    if beside[at] == b then return slow[a << 32 | b] or 1 end
  end
end

local function frozen(what, value)
  if type(value) ~= "table" then return value end
  for key, item in next, value do value[key] = frozen(what, item) end
  return value[1] ~= nil and array(value) or readonly.table(what, value)
end

function mirror.set_world(fields)
  for name, value in next, fields do
    world[name] = name == "rules" and records.new(name, value, declared.fields.rules) or frozen(name, value)
  end
  world.player = expect.land_by_id[fields.player or ""]
end

function mirror.set_turn(seed, turn)
  world.turn = turn
  dice.begin_turn(seed, turn)
end

function mirror.set_traced(index, traced) land_data[index].traced = traced end

function mirror.set_province(index, army, population)
  local data = province_data[index]
  data.army, data.population = army, population
end

local function change_owner(index, data, owner)
  local loser = rawget(data, "owner")
  data.owner = owner
  for _, land in next, { loser, owner } do
    local own = land_index[land]
    holdings[own][index] = land == owner or nil
    land_data[own].provinces, land_data[own].neighbours = nil, nil
  end
  for _, other in ipairs(borders[index]) do
    local neighbour = rawget(province_data[other], "owner")
    if neighbour then land_data[land_index[neighbour]].neighbours = nil end
  end
end

-- Few sets of buildings are possible, so provinces share them.
local building_sets = {}
local NO_GUESTS = readonly.table("guests", {})

--- Each row is: index, owner or -1, army, population, richness, mine, lab, barracks, fort.
function mirror.reshape(rows)
  for at = 1, #rows, 9 do
    local index, owner, army, population, richness, mine, lab, barracks, fort = table.unpack(rows, at, at + 8)
    local data, key = province_data[index], mine << 48 | lab << 32 | barracks << 16 | fort
    building_sets[key] = building_sets[key] or records.new("buildings",
      { mine = mine, lab = lab, barracks = barracks, fort = fort }, declared.fields.buildings)
    data.army, data.population, data.richness = army, population, richness
    data.buildings, data.guests = building_sets[key], NO_GUESTS
    if rawget(data, "owner") ~= lands[owner] then change_owner(index, data, lands[owner]) end
  end
end

function mirror.set_guests(index, troops_by_index)
  local guests = {}
  for land, troops in next, troops_by_index do guests[lands[land]] = troops end
  province_data[index].guests = readonly.table("guests", guests)
end

function mirror.set_land(index, gold, army, population, score, income, upkeep, research, weariness)
  local data = land_data[index]
  data.gold, data.army, data.population, data.score = gold, army, population, score
  data.income, data.upkeep, data.research_done, data.weariness = income, upkeep, research, weariness
end

--- A turn's growth in one call: every population, then rows as for `set_land`.
function mirror.grow(populations, rows)
  for at = 1, #populations do province_data[at - 1].population = populations[at] end
  for at = 1, #rows, 9 do mirror.set_land(table.unpack(rows, at, at + 8)) end
end

function mirror.reform(index, fields)
  local data = land_data[index]
  if rawget(data, "alive") ~= fields.alive then world.living = nil end
  data.alive, data.capital = fields.alive, provinces[fields.capital]
  data.overlord, data.vassals = lands[fields.overlord], nil
  data.researching, data.institution = fields.researching, fields.institution
  data.technologies = readonly.table("technologies", fields.technologies)
  data.modifiers = records.new("modifiers", fields.modifiers, declared.fields.modifiers)
  data.bonuses = records.new("bonuses", fields.bonuses, declared.fields.bonuses)
end

local function relate(index, other, state, since, ends)
  local land, data = lands[index], land_data[index]
  mirror.states[land][other], mirror.since[land][other], mirror.ends[land][other] = state, since, ends
  data.enemies, data.allies, data.partners = nil, nil, nil
end

function mirror.set_relation(a, b, state, since, ends)
  relate(a, lands[b], state, since, ends)
  relate(b, lands[a], state, since, ends)
end

function mirror.forget_offers(index)
  land_data[index].offers, land_data[index].sent_offers = nil, nil
end

function mirror.forget_ultimatums(index)
  land_data[index].ultimatums, land_data[index].sent_ultimatums = nil, nil
end

function mirror.forget_calls(index) land_data[index].calls = nil end

function mirror.forget_pledges()
  for index = 0, #lands do
    local data = land_data[index]
    data.guarantees, data.guarantors, data.coalitions, data.coalition = nil, nil, nil, nil
  end
end

--- Unless they have moved, the marches already mirrored stay, and only new ones are fetched.
function mirror.forget_marches(moved)
  world.marches = nil
  if moved then marches = {} end
end

return mirror

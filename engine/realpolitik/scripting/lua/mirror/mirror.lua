-- The world as plain Lua tables. A field is read in about 30 ns here and 340 ns from a Python object.
-- Python pushes what changes; whatever can be derived is worked out when it is first read.
-- territory.lua, marches.lua, letters.lua and politics.lua add their parts.

local context = require "sandbox.context"
local declared = require "declared"
local dice = require "mirror.dice"
local expect = require "api.expect"
local guard = require "sandbox.guard"
local readonly = require "sandbox.readonly"
local records = require "mirror.records"

local land_index, land_rank, province_index = readonly.land_index, readonly.land_rank, readonly.province_index
local host, array, sort, unpack_bytes = guard.host, readonly.array, table.sort, string.unpack

local mirror = {}

-- All by index, counted from 0 as in Python. Mods get the pieces, which are proxies over the data.
local lands, land_data, provinces, province_data, memories = {}, {}, {}, {}, {}
mirror.lands, mirror.land_data, mirror.memories = lands, land_data, memories
mirror.provinces, mirror.province_data = provinces, province_data

--- The dice key of each land.
mirror.keys = {}

--- Fields that are worked out from an index and kept until they are set to nil, by what has them.
mirror.derive = { land = {}, province = {}, world = {} }
--- Fields that are worked out at every read.
mirror.always_fresh = { land = {}, province = {}, world = {} }

-- A private key, so that mods cannot read it through the proxy.
local INDEX = {}
mirror.INDEX = INDEX

-- Whether lands' indexes are still in the order of their ids. A birth can upset that.
local is_by_id = true

local function ranks_before(a, b) return land_rank[a] < land_rank[b] end

--- A read-only array of the `pieces` whose indexes are the keys of `set`, by id.
function mirror.in_order(set, pieces)
  local list, count = {}, 0
  for index in next, set do
    count = count + 1
    list[count] = index
  end
  sort(list)
  for at = 1, count do list[at] = pieces[list[at]] end
  if pieces == lands and not is_by_id then sort(list, ranks_before) end
  return array(list)
end

function mirror.derive.world.living()
  local list = {}
  for _, land in ipairs(mirror.world.lands) do
    if land.alive then list[#list + 1] = land end
  end
  return array(list)
end

function mirror.derive.world.total_score()
  local sum = 0
  for _, land in ipairs(mirror.world.living) do sum = sum + land.score end
  return sum
end

function mirror.derive.world.leaders()
  local first, second
  -- The living are by id, so the earlier keeps its place on a tie.
  for _, land in ipairs(mirror.world.living) do
    if not first or land.score > first.score then
      first, second = land, first
    elseif not second or land.score > second.score then
      second = land
    end
  end
  return array { first, second }
end

local NO_MEMORY = readonly.table("another land's memory", {})

function mirror.always_fresh.land.memory(index)
  local memory, viewer = memories[index], context.viewer
  if viewer and viewer ~= lands[index] then return NO_MEMORY end
  return context.expose(land_data[index], "memory", context.role == "asking" and readonly.view(memory) or memory)
end

--- The metatable of the data of each kind of thing.
mirror.completions = {}

--- `methods` are taken into a piece as they are first used.
local function completing(what, methods)
  local fields, members = declared.fields[what], declared.members[what]
  local derivations, fresh, may_be_nil = mirror.derive[what], mirror.always_fresh[what], {}
  mirror.completions[what] = {
    __index = function(data, key)
      if may_be_nil[key] then return nil end
      local method, derive = methods and methods[key], derivations[key]
      if method or derive then
        local value = method or derive(data[INDEX])
        data[key] = value
        return value
      end
      if fresh[key] then return fresh[key](data[INDEX]) end
      may_be_nil[key] = fields[key] or expect.no_field(what, key, members)
    end,
  }
  return mirror.completions[what]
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

local world = setmetatable({ [INDEX] = 0 }, completing "world")
mirror.world = world
mirror.readonly_world = readonly.table("world", world, declared.fields.world)

local land_methods = {}
local land_completion = completing("land", land_methods)

function mirror.add_land_method(name, method)
  land_methods[name], declared.members.land[name] = method, true
  for _, data in next, land_data do data[name] = method end
end

function mirror.set_land_methods(methods)
  for name, method in next, methods do land_methods[name] = method end
end

--- `order` has the indexes of all lands, old and new, by id.
function mirror.add_lands(ids, order)
  for at, id in ipairs(ids) do
    local index = #order - #ids + at - 1
    local data = { id = id, traced = false, [INDEX] = index }
    local land = new_piece("land", data, land_completion)
    lands[index], land_data[index] = land, data
    land_index[land], expect.land_by_id[id] = index, land
    memories[index], mirror.keys[land] = {}, dice.key(id)
  end
  for at, index in ipairs(order) do
    order[at], land_rank[lands[index]], is_by_id = lands[index], at, is_by_id and index == at - 1
  end
  world.lands = array(order)
end

function mirror.add_provinces(ids, names, seas)
  local completion, list = completing "province", {}
  for at = 1, #ids do
    local index = at - 1
    -- With room for all its fields from the start.
    local data = {
      id = ids[at], name = names[at], sea = seas[at], [INDEX] = index,
      army = 0, population = 0, richness = 0, buildings = false, guests = false, modifiers = false,
    }
    local province = new_piece("province", data, completion)
    provinces[index], province_data[index], list[at] = province, data, province
    province_index[province], expect.province_by_id[ids[at]] = index, province
  end
  world.provinces = array(list)
end

local function frozen(what, value)
  if type(value) ~= "table" then return value end
  for key, item in next, value do value[key] = frozen(what, item) end
  return value[1] ~= nil and array(value) or readonly.table(what, value)
end

-- The names that a table of goods, and one of units, can be asked for.
local GOODS, UNITS = {}, {}

function mirror.set_world(fields)
  for name in next, UNITS do UNITS[name] = nil end
  for name in next, fields.resources do GOODS[name] = "integer" end
  for name in next, fields.units do UNITS[name] = "integer" end
  for name, value in next, fields do
    world[name] = name == "rules" and records.new(name, value, declared.fields.rules) or frozen(name, value)
  end
  world.player = expect.land_by_id[fields.player or ""]
end

function mirror.set_turn(seed, turn)
  world.turn = turn
  dice.begin_turn(seed, turn)
  guard.pace_collector()
end

function mirror.set_traced(index, traced) land_data[index].traced = traced end

-- Every population changes every turn and few are read, so they come packed into one string.
local census, counted = "", {}

function mirror.derive.province.population(index)
  counted[index] = true
  return (unpack_bytes("=i8", census, 8 * index + 1))
end

function mirror.set_province(index, army, population)
  local data = province_data[index]
  data.army, data.population, data.units, counted[index] = army, population, nil, true
end

function mirror.set_score(data, score) data.score, world.total_score, world.leaders = score, nil, nil end

function mirror.set_land(index, gold, army, population, score, income, upkeep, research, weariness, arming)
  local data = land_data[index]
  if score ~= rawget(data, "score") then mirror.set_score(data, score) end
  data.gold, data.army, data.population = gold, army, population
  data.income, data.upkeep, data.research_done, data.weariness, data.arming =
    income, upkeep, research, weariness, arming
  data.units, data.yields, data.balance = nil, nil, nil
end

function mirror.forget(index, name) land_data[index][name] = nil end

--- A turn's growth in one call: every population, and rows as in `Changes.accounts`, 8 bytes a number.
function mirror.grow(populations, accounts)
  census = populations
  for index in next, counted do province_data[index].population = nil end
  counted = {}
  for at = 1, #accounts, 7 * 8 do
    local data = land_data[unpack_bytes("=i8", accounts, at)]
    data.gold, data.population, data.income, data.upkeep, data.weariness, data.arming =
      unpack_bytes("=i8i8i8i8i8i8", accounts, at + 8)
  end
end

--- By name, the type of each field that mods have declared.
mirror.field_types = { land = {}, province = {} }

function mirror.declare_field(what, name, kind)
  mirror.field_types[what][name] = kind
  for _, data in next, what == "land" and land_data or province_data do data.fields = nil end
end

-- By its declared type: what makes a table from Python fit for mods. Any other is just frozen.
local SEALS = {
  Fields = function(data, what) return records.new(what .. ".fields", data, mirror.field_types[what]) end,
  Modifiers = function(data) return records.seal("modifiers", data, declared.fields.modifiers) end,
  Bonuses = function(data) return records.seal("bonuses", data, declared.fields.bonuses) end,
  Goods = function(data, _, name) return records.seal(name, data, GOODS) end,
  Units = function(data, _, name) return records.seal(name, data, UNITS) end,
  ["table<Land, Units>"] = function(data)
    for id, units in next, data do data[id] = records.seal("units", units, UNITS) end
    return records.resolve({ data }, { "by land" })[1]
  end,
  ["by land"] = function(data) return records.resolve({ data }, { "by land" })[1] end,
  lands = function(ids) return records.resolve({ ids }, { "lands" })[1] end,
  ["Treaty[]"] = function(list) return array(records.append({}, "treaty", list)) end,
  ["table<string, true>"] = function(list, _, name)
    local set = {}
    for _, key in ipairs(list) do set[key] = true end
    return readonly.table(name, set)
  end,
}

--- A reading of a land or a province, as it came from Python, made fit for mods.
function mirror.sealed(what, name, data)
  local seal = SEALS[declared.fields[what][name]]
  if seal then return seal(data, what, name) end
  return frozen(name, data)
end

-- By the data of a piece: the names of the tables that have been fetched into it.
local fetched, DATA = {}, { land = land_data, province = province_data }

for what, names in next, declared.fetched do
  for name, in_python in next, names do
    mirror.derive[what][name] = function(index)
      local data = DATA[what][index]
      fetched[data] = fetched[data] or {}
      fetched[data][name] = true
      return mirror.sealed(what, name, host.reading(what, index, in_python))
    end
  end
end

function mirror.forget_fetched(data)
  if not fetched[data] then return end
  for name in next, fetched[data] do data[name] = nil end
  fetched[data] = nil
end

local BY_INDEX = { land = lands, province = provinces }

--- Functions that are called with a land as it falls, and as it is born or rises again.
mirror.on_fall, mirror.on_rise = {}, {}

local wrapped = {}

--- The names of the AIs that the land's own has called on, as a set.
function mirror.wrapped(land)
  wrapped[land] = wrapped[land] or SEALS["table<string, true>"](host.reading("land", land_index[land], "wrapped"))
  return wrapped[land]
end

--- Takes the land's `declared.pushed` attributes, in order, and drops those that are fetched.
function mirror.reform(index, ...)
  local data, land, values = land_data[index], lands[index], { ... }
  local was_alive = rawget(data, "alive")
  for at, name in ipairs(declared.pushed) do
    local pieces = BY_INDEX[declared.fields.land[name]]
    if pieces then data[name] = pieces[values[at]] else data[name] = values[at] end
  end
  mirror.forget_fetched(data)
  data.vassals, wrapped[land] = nil, nil
  if data.alive ~= was_alive then
    world.living, world.total_score, world.leaders = nil, nil, nil
    for _, tell in ipairs(data.alive and mirror.on_rise or mirror.on_fall) do tell(land) end
  end
end

return mirror

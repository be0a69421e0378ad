-- The world as plain Lua tables. A field is read in about 30 ns here and 340 ns from a Python object.
-- Python pushes what changes; whatever can be derived is worked out when it is first read.
-- territory.lua, letters.lua and politics.lua add their parts.

local context = require "sandbox.context"
local declared = require "declared"
local dice = require "mirror.dice"
local expect = require "api.expect"
local host = require("sandbox.guard").host
local readonly = require "sandbox.readonly"
local records = require "mirror.records"

local land_index, province_index = readonly.land_index, readonly.province_index
local array, sort, unpack_bytes = readonly.array, table.sort, string.unpack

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

--- A read-only array of the `pieces` whose indexes are the keys of `set`.
function mirror.in_order(set, pieces)
  local list, count = {}, 0
  for index in next, set do
    count = count + 1
    list[count] = index
  end
  sort(list)
  for at = 1, count do list[at] = pieces[list[at]] end
  return array(list)
end

local marches = {}

function mirror.derive.world.marches()
  records.append(marches, "march", host.marches(#marches))
  return array(table.move(marches, 1, #marches, 1, {}))
end

function mirror.derive.world.living()
  local list = {}
  for index = 0, #lands do
    if land_data[index].alive then list[#list + 1] = lands[index] end
  end
  return array(list)
end

local exposed = {}

function mirror.always_fresh.land.memory(index)
  if context.role == "asking" then return readonly.view(memories[index]) end
  exposed[index], land_data[index].memory = true, memories[index]
  return memories[index]
end

--- Before a question, which gets only views of the lands' memories.
function mirror.shield_memories()
  for index in next, exposed do exposed[index], land_data[index].memory = nil, nil end
end

local function completing(what)
  local fields, members = declared.fields[what], declared.members[what]
  local derivations, fresh, may_be_nil = mirror.derive[what], mirror.always_fresh[what], {}
  return {
    __index = function(data, key)
      if may_be_nil[key] then return nil end
      local derive = derivations[key]
      if derive then
        local value = derive(data[INDEX])
        data[key] = value
        return value
      end
      if fresh[key] then return fresh[key](data[INDEX]) end
      may_be_nil[key] = fields[key] or expect.no_field(what, key, members)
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

local world = setmetatable({ [INDEX] = 0 }, completing "world")
mirror.world = world
mirror.readonly_world = readonly.table("world", world, declared.fields.world)

function mirror.add_lands(rows, methods)
  local completion, list = completing "land", {}
  for at, data in ipairs(rows) do
    local index = at - 1
    for name, method in next, methods do data[name] = method end
    data[INDEX], data.traced = index, false
    local land = new_piece("land", data, completion)
    lands[index], land_data[index], list[at] = land, data, land
    land_index[land], expect.land_by_id[data.id] = index, land
    memories[index], mirror.keys[land] = {}, dice.key(data.id)
  end
  world.lands = array(list)
end

function mirror.add_provinces(ids, names, seas)
  local completion, list = completing "province", {}
  for at = 1, #ids do
    local index = at - 1
    -- With room for all its fields from the start.
    local data = {
      id = ids[at], name = names[at], sea = seas[at], [INDEX] = index,
      army = 0, population = 0, richness = 0, buildings = false, guests = false,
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

-- Every population changes every turn and few are read, so they come packed into one string.
local census, counted = "", {}

function mirror.derive.province.population(index)
  counted[index] = true
  return (unpack_bytes("=i8", census, 8 * index + 1))
end

function mirror.set_province(index, army, population)
  local data = province_data[index]
  data.army, data.population, counted[index] = army, population, true
end

function mirror.set_land(index, gold, army, population, score, income, upkeep, research, weariness)
  local data = land_data[index]
  data.gold, data.army, data.population, data.score = gold, army, population, score
  data.income, data.upkeep, data.research_done, data.weariness = income, upkeep, research, weariness
end

--- A turn's growth in one call: every population, and rows as in `Changes.accounts`, 8 bytes a number.
function mirror.grow(populations, accounts)
  census = populations
  for index in next, counted do province_data[index].population = nil end
  counted = {}
  for at = 1, #accounts, 6 * 8 do
    local data = land_data[unpack_bytes("=i8", accounts, at)]
    data.gold, data.population, data.income, data.upkeep, data.weariness =
      unpack_bytes("=i8i8i8i8i8", accounts, at + 8)
  end
end

--- Functions that are called with a land as it falls.
mirror.on_fall = {}

function mirror.reform(index, alive, capital, overlord, researching, institution)
  local data = land_data[index]
  if rawget(data, "alive") ~= alive then
    world.living = nil
    for _, tell in ipairs(alive and {} or mirror.on_fall) do tell(lands[index]) end
  end
  data.alive, data.capital, data.overlord = alive, provinces[capital], lands[overlord]
  data.researching, data.institution = researching, institution
  data.vassals, data.technologies, data.modifiers, data.bonuses = nil, nil, nil, nil
end

function mirror.derive.land.technologies(index) return readonly.table("technologies", host.technologies(index)) end

for _, name in ipairs { "modifiers", "bonuses" } do
  mirror.derive.land[name] = function(index) return records.seal(name, host[name](index), declared.fields[name]) end
end

--- Unless they have moved, the marches already mirrored stay, and only new ones are fetched.
function mirror.forget_marches(moved)
  world.marches = nil
  if moved then marches = {} end
end

return mirror

-- Stored data to and from what JSON can hold.
--
-- Arrays and tables with plain string keys stay as they are. The rest is a table with one tag:
-- $land, $province, $event, $float, $bytes, $pairs (any other keys), or $same (the n-th table met,
-- again: two places that share a table still share it after a load).
--
-- With the data goes a record of the tables that were made while loading: see loaded_tables.lua.

local expect = require "api.expect"
local loaded_tables = require "sandbox.loaded_tables"
local ordered = require "sandbox.ordered"
local plain = require "sandbox.plain"
local readonly = require "sandbox.readonly"
local records = require "mirror.records"

local getmeta = debug.getmetatable

local FLOATS = { inf = math.huge, ["-inf"] = -math.huge, nan = 0 / 0 }

local codec = {}

local function step(path, key)
  if type(key) == "string" and #key < 60 and key:find("^[%a_][%w_]*$") then return path .. "." .. key end
  -- Its __tostring would run outside any budget.
  local is_object = type(key) == "table" and not readonly.content(key)
  return ("%s[%s]"):format(path, plain.text(is_object and "table" or plain.tostring(key), 40))
end

local function unsavable(path, what, remedy)
  error({ path = path, message = ("cannot be saved: it %s; %s"):format(what, remedy) })
end

local function shape(keys)
  local is_array, is_object = true, true
  for at, key in ipairs(keys) do
    is_array = is_array and key == at
    is_object = is_object and type(key) == "string" and utf8.len(key) and key:byte() ~= 36
  end
  return is_array, is_object
end

local pack

local function pack_table(value, path, walk)
  if readonly.content(value) then
    unsavable(path, "is " .. plain.describe(value) .. " of the engine's", "store a copy of what you need")
  elseif getmeta(value) then
    unsavable(path, "has a metatable", "store plain data")
  elseif walk.open[value] then
    unsavable(path, "contains itself", "store an id or a key in place of the loop")
  elseif walk.numbers[value] then
    return { ["$same"] = walk.numbers[value] }
  elseif walk.depth >= walk.deepest then
    unsavable(path, "is over the limit nesting = " .. walk.deepest, "flatten it, or use --limit nesting=N")
  end
  local ok, keys = pcall(ordered.keys, value)
  if not ok then unsavable(path, "has a bad key", keys) end

  walk.count, walk.depth = walk.count + 1, walk.depth + 1
  walk.numbers[value], walk.open[value] = walk.count, true
  local packed, is_array, is_object = {}, shape(keys)
  for at, key in ipairs(keys) do
    local item = pack(value[key], path, walk, key)
    if is_array or is_object then
      packed[key] = item
    else
      packed[at] = { pack(key, path, walk, key), item }
    end
  end
  walk.open[value], walk.depth = nil, walk.depth - 1
  return (is_array or is_object) and packed or { ["$pairs"] = packed }
end

function pack(value, path, walk, key)
  local kind = type(value)
  -- One string can be stored in a million places, and a save writes each of them out.
  walk.room = walk.room - (kind == "string" and #value or 0) - (type(key) == "string" and #key or 0)
  if walk.room < 0 then
    unsavable(step(path, key), "takes stored data over the limit memory_mb", "store less text")
  elseif kind == "string" and not utf8.len(value) then
    return { ["$bytes"] = value:gsub(".", function(char) return ("%02x"):format(char:byte()) end) }
  elseif kind == "number" and value - value ~= 0 then
    return { ["$float"] = plain.tostring(value) }
  elseif kind == "function" then
    unsavable(step(path, key), "is a function", "store its name, and look that up")
  elseif kind ~= "table" then
    return value
  elseif readonly.land_index[value] then
    return { ["$land"] = value.id }
  elseif readonly.province_index[value] then
    return { ["$province"] = value.id }
  elseif records.is_event(value) then
    return { ["$event"] = value.id }
  end
  return pack_table(value, step(path, key), walk)
end

--- A table that has left the stored data may come back from a local, with what it held when it left.
local function pack_set_aside(walk)
  local packed = {}
  for _, loaded in ipairs(loaded_tables.list()) do
    local is_lost = loaded.is_stored and loaded.is_held and not walk.numbers[loaded.table]
    if is_lost and loaded_tables.has_changed(loaded) then
      local count, room = walk.count, walk.room
      local ok, result = pcall(pack_table, loaded.table, "", walk)
      if ok then
        packed[#packed + 1] = result
      else
        -- Then it is no more than a local, and must not stop the save.
        for value, number in next, walk.numbers do walk.numbers[value] = number <= count and number or nil end
        walk.count, walk.room, walk.depth, walk.open = count, room, 0, {}
      end
    end
  end
  return packed
end

local function removed_keys(loaded, walk)
  local gone, removed = {}, {}
  for key in next, loaded.first do
    local is_savable = type(key) ~= "function" and (type(key) ~= "table" or plain.is_piece(key))
    gone[key] = is_savable and rawget(loaded.table, key) == nil or nil
  end
  if next(gone) == nil then return nil end
  for at, key in ipairs(ordered.keys(gone)) do removed[at] = pack(key, "", walk) end
  return removed
end

--- By name, each table made while loading: its `number` in the save, and the keys `removed` since.
local function describe_loaded(walk)
  local described = {}
  walk.room = math.huge
  for _, loaded in ipairs(loaded_tables.list()) do
    local number = walk.numbers[loaded.table]
    local removed = number and loaded.is_stored and removed_keys(loaded, walk) or nil
    if removed or not loaded.is_root and (number or loaded.is_stored) then
      described[loaded_tables.saved_name(loaded)] = { number = number, removed = removed }
    end
  end
  return described
end

--- `roots` is a list of { table, label }. Gives { roots, aside, loaded }, or { at, mistake }.
function codec.pack(roots, deepest, room)
  local walk = { numbers = {}, open = {}, count = 0, depth = 0, deepest = deepest, room = room }
  local packed = {}
  for at, root in ipairs(roots) do
    local ok, result = pcall(pack_table, root.table, root.label, walk)
    if not ok then
      if type(result) ~= "table" then error(result, 0) end
      return { at = at, mistake = plain.text(result.path .. " " .. result.message) }
    end
    packed[at] = result
  end
  return { roots = packed, aside = pack_set_aside(walk), loaded = describe_loaded(walk) }
end

local tags = {
  ["$land"] = function(id) return expect.land(id, "a stored land") end,
  ["$province"] = function(id) return expect.province(id, "a stored province") end,
  ["$event"] = records.event,
  ["$float"] = function(name) return FLOATS[name] end,
  ["$same"] = function(number, walk) return walk.tables[number] end,
  ["$bytes"] = function(hex)
    return (hex:gsub("..", function(pair) return string.char(tonumber(pair, 16)) end))
  end,
}

local unpack

--- A table that the save does not know of takes the data that was saved in its place.
local function is_free(candidate, walk)
  local loaded = loaded_tables.found[candidate]
  return loaded and not loaded.is_root and not walk.known[candidate] and not getmeta(candidate)
end

--- Keep what loading put in a table and the saved game never had: a newer version of the mod set it.
local function keep_new_keys(into, before, walk)
  local removed, length = {}, 0
  for _, key in ipairs(walk.known[into].removed or {}) do removed[unpack(key, nil, walk)] = true end
  -- The items of a list move, so its keys say nothing about what is new.
  while before[length + 1] ~= nil do length = length + 1 end
  for key, value in next, before do
    local is_item = type(key) == "number" and math.type(key) == "integer" and key >= 1 and key <= length
    if into[key] == nil and not removed[key] and not is_item then into[key] = value end
  end
end

---@param candidate any What loading has put in the same place.
function unpack(packed, candidate, walk)
  if type(packed) ~= "table" then return packed end
  local tag, content = next(packed)
  if tags[tag] then return tags[tag](content, walk) end

  local number = #walk.tables + 1
  local into = walk.homes[number] or is_free(candidate, walk) and candidate or {}
  walk.tables[number], walk.known[into] = into, walk.known[into] or {}
  debug.setmetatable(into, nil)
  local before = {}
  for key, value in next, into do before[key], into[key] = value, nil end
  if tag == "$pairs" then
    for _, pair in ipairs(content) do
      local key = unpack(pair[1], nil, walk)
      into[key] = unpack(pair[2], before[key], walk)
    end
  else
    for _, key in ipairs(ordered.keys(packed)) do into[key] = unpack(packed[key], before[key], walk) end
  end
  local loaded = loaded_tables.found[into]
  if walk.keeps_new_keys and loaded and loaded.is_stored then keep_new_keys(into, before, walk) end
  return into
end

--- `roots` is a list of { table, data, keeps_new_keys }, in the order of packing.
function codec.unpack(roots, aside, described)
  local walk, constants = { tables = {}, homes = {}, known = {} }, {}
  for name in next, described do constants[name:match("^(.*)#") or name] = true end
  for _, loaded in ipairs(next(described) and loaded_tables.list() or {}) do
    local record = (loaded.is_stored or constants[loaded.name]) and described[loaded_tables.saved_name(loaded)]
    walk.known[loaded.table] = record or nil
    if record and record.number then walk.homes[record.number] = loaded.table end
  end
  -- A storage or a memory that was first met inside another.
  for _, root in ipairs(roots) do
    if root.data["$same"] then walk.homes[root.data["$same"]] = root.table end
  end
  for _, root in ipairs(roots) do
    if not root.data["$same"] then walk.homes[#walk.tables + 1] = root.table end
    walk.keeps_new_keys = root.keeps_new_keys
    unpack(root.data, nil, walk)
  end
  walk.keeps_new_keys = true
  for _, packed in ipairs(aside) do unpack(packed, nil, walk) end
end

return codec

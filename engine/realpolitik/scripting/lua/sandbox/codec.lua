-- Stored data to and from what JSON can hold.
--
-- Arrays and tables with plain string keys stay as they are. The rest is a table with one tag:
-- $land, $province, $event, $float, $bytes, $pairs (any other keys), or $same (the n-th table met,
-- again: two places that share a table still share it after a load).

local expect = require "api.expect"
local ordered = require "sandbox.ordered"
local plain = require "sandbox.plain"
local readonly = require "sandbox.readonly"
local records = require "mirror.records"

local getmeta = debug.getmetatable

local FLOATS = { inf = math.huge, ["-inf"] = -math.huge, nan = 0 / 0 }

local codec = {}

local function step(path, key)
  if type(key) == "string" and #key < 60 and key:find("^[%a_][%w_]*$") then return path .. "." .. key end
  return ("%s[%s]"):format(path, plain.text(plain.tostring(key), 40))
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

--- `roots` is a list of { table, its name for errors }. Fails with { root, path, message }.
function codec.pack(roots, deepest, room)
  local walk = { numbers = {}, open = {}, count = 0, depth = 0, deepest = deepest, room = room }
  local packed = {}
  for at, root in ipairs(roots) do
    local ok, result = pcall(pack_table, root[1], root[2], walk)
    if not ok then
      if type(result) ~= "table" then error(result, 0) end
      return nil, at, result.path .. " " .. result.message
    end
    packed[at] = result
  end
  return packed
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

--- Fills `into` if it can: a mod may have kept that table in a local while it loaded.
local function unpack(packed, into, walk)
  if type(packed) ~= "table" then return packed end
  local tag, content = next(packed)
  if tags[tag] then return tags[tag](content, walk) end

  if type(into) ~= "table" or getmeta(into) or walk.filled[into] then into = {} end
  walk.tables[#walk.tables + 1], walk.filled[into] = into, true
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
  return into
end

--- `roots` is a list of { table to fill or false, packed data }, in the order of packing.
function codec.unpack(roots)
  local walk = { tables = {}, filled = {} }
  for _, root in ipairs(roots) do unpack(root[2], root[1], walk) end
end

return codec

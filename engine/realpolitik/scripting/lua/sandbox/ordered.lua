-- pairs, next and table.sort that give the same order in every process.
-- The stock ones follow addresses and, among equal keys, the clock.

local readonly = require "sandbox.readonly"
local sources = require "sandbox.sources"

local land_rank, province_index = readonly.land_rank, readonly.province_index
local getmeta, move, sort = debug.getmetatable, table.move, table.sort
local next, rawget, type = next, rawget, type

local INSERTION_RUN = 8
local PROVINCES, OBJECTS, FUNCTIONS = 1 << 32, 1 << 33, 1 << 60

local ordered = {}

local function expect_table(value, name)
  if type(value) ~= "table" then
    error(("bad argument #1 to '%s' (table expected, got %s)"):format(name, type(value)), 0)
  end
end

local births, born = setmetatable({}, { __mode = "k" }), 0

--- A table is about to get a metatable, which gives it a place in the order of keys.
function ordered.enrol(object)
  born = born + 1
  births[object] = born
end

local function rank(key)
  local index = land_rank[key] or province_index[key] and PROVINCES + province_index[key]
  if index then return index end
  if type(key) == "table" then return getmeta(key) and births[key] and OBJECTS + births[key] end
  local info = debug.getinfo(key, "S")
  return sources[info.source] and FUNCTIONS + (sources[info.source].number << 32) + info.linedefined
end

local function no_order(key)
  error(("a %s as a key has no lasting order; use a boolean, a number, a string, a land, a province or "
    .. "a table with a metatable"):format(select(2, readonly.content(key)) or type(key)), 0)
end

--- Most tables have no keys but strings. Gives those, or nil for any other table.
local function sorted_names(subject)
  local names, count = {}, 0
  for key in next, subject do
    if type(key) ~= "string" then return nil end
    count = count + 1
    names[count] = key
  end
  if count > 1 then sort(names) end
  return names
end

--- Booleans, numbers, strings, lands and provinces by id, tables as they got their metatables, and
--- functions by their lines.
---@param lenient boolean? Leave out the keys that have no order, which are otherwise an error.
function ordered.keys(subject, lenient)
  subject = getmeta(subject) and readonly.content(subject) or subject
  local names = sorted_names(subject)
  if names then return names end
  local numbers, strings, ranks, by_rank = {}, {}, {}, {}
  local in_order = true
  for key in next, subject do
    local kind = type(key)
    if kind == "number" then
      numbers[#numbers + 1] = key
      in_order = in_order and key == #numbers
    elseif kind == "string" then
      strings[#strings + 1] = key
    elseif kind ~= "boolean" then
      local index = rank(key)
      if index and by_rank[index] == nil then
        ranks[#ranks + 1], by_rank[index] = index, key
      elseif not lenient then
        no_order(key)
      elseif index then
        by_rank[index] = false
      end
    end
  end
  if not in_order then sort(numbers) end
  sort(strings)
  sort(ranks)

  local keys = {}
  if rawget(subject, false) ~= nil then keys[1] = false end
  if rawget(subject, true) ~= nil then keys[#keys + 1] = true end
  move(numbers, 1, #numbers, #keys + 1, keys)
  move(strings, 1, #strings, #keys + 1, keys)
  for at = 1, #ranks do keys[#keys + 1] = by_rank[ranks[at]] or nil end
  return keys
end

local function through_proxy(proxy, key) return proxy[key] end

--- The first entry from `keys[at]` on that has not been cleared since.
local function entry_from(subject, keys, at, read)
  for position = at, #keys do
    local value = read(subject, keys[position])
    if value ~= nil then return position, keys[position], value end
  end
  return #keys, nil
end

function ordered.pairs(subject)
  expect_table(subject, "pairs")
  local meta = getmeta(subject)
  if meta and rawget(meta, "__pairs") then return meta.__pairs(subject) end
  local read = meta and readonly.content(subject) and through_proxy or rawget
  local keys, at = ordered.keys(subject), 0
  return function(other, key)
    -- Lua's own pairs gives `next`, and some libraries keep that for other tables.
    if other ~= subject and type(other) == "table" then return ordered.next(other, key) end
    local value
    -- An entry may have been cleared since.
    repeat
      at = at + 1
      key = keys[at]
      if key == nil then return nil, nil end
      value = read(subject, key)
    until value ~= nil
    return key, value
  end, subject, nil
end

local CLASSES = { boolean = 1, number = 2, string = 3 }

local function precedes(a, b)
  local class, other = CLASSES[type(a)] or 4, CLASSES[type(b)] or 4
  if class ~= other then return class < other end
  if class == 1 then return b and not a end
  if class == 4 then return (rank(a) or no_order(a)) < (rank(b) or no_order(b)) end
  return a < b
end

-- Walks in progress, so that a loop over `next` sorts once.
local walks, is_walking = setmetatable({}, { __mode = "k" }), false

--- After a callback: a walk is not saved, so the next one must not depend on it.
function ordered.forget_walks()
  if is_walking then walks, is_walking = setmetatable({}, getmeta(walks)), false end
end

local function refuse_use()
  error("`next` can say that a set of plain tables is not empty, but they have no lasting order", 0)
end

-- Stands for one of several keys of which none is the first.
local some_key = readonly.metatable("key with no lasting order", refuse_use, {})
for _, use in ipairs { "__newindex", "__call", "__len", "__pairs" } do some_key[use] = refuse_use end
local SOME_KEY = setmetatable({}, some_key)

local function first_of_any_keys(content)
  local first = ordered.keys(content, true)[1]
  if first ~= nil then return first end
  local only = next(content)
  return next(content, only) == nil and only or SOME_KEY
end

local function first_key(content)
  local first
  for key in next, content do
    if not (CLASSES[type(key)] or land_rank[key] or province_index[key]) then return first_of_any_keys(content) end
    if first == nil or precedes(key, first) then first = key end
  end
  return first
end

function ordered.next(subject, key)
  expect_table(subject, "next")
  local content = readonly.content(subject)
  local read = content and through_proxy or rawget
  if key == nil then
    walks[subject] = nil
    local first = first_key(content or subject)
    if first == nil then return nil end
    if rawequal(first, SOME_KEY) then return first, first end
    local value = read(subject, first)
    if value ~= nil then return first, value end
    key = first
  end
  local walk = walks[subject]
  if not walk or not rawequal(walk.keys[walk.at], key) then
    walk = { keys = ordered.keys(subject), at = 0 }
    local keys = walk.keys
    while walk.at < #keys and not precedes(key, keys[walk.at + 1]) do walk.at = walk.at + 1 end
    walks[subject], is_walking = walk, true
  end
  local value
  walk.at, key, value = entry_from(subject, walk.keys, walk.at + 1, read)
  if key == nil then
    walks[subject] = nil
    return nil
  end
  return key, value
end

local function ascending(a, b) return a < b end

local function merge_sort(items, spare, low, high, before)
  if high - low < INSERTION_RUN then
    for at = low + 1, high do
      local item, gap = items[at], at
      while gap > low and before(item, items[gap - 1]) do
        items[gap], gap = items[gap - 1], gap - 1
      end
      items[gap] = item
    end
    return
  end
  local middle = (low + high) // 2
  merge_sort(items, spare, low, middle, before)
  merge_sort(items, spare, middle + 1, high, before)
  if not before(items[middle + 1], items[middle]) then return end
  for at = low, middle do spare[at - low + 1] = items[at] end
  local left, last, right, to = 1, middle - low + 1, middle + 1, low
  while left <= last do
    if right <= high and before(items[right], spare[left]) then
      items[to], right = items[right], right + 1
    else
      items[to], left = spare[left], left + 1
    end
    to = to + 1
  end
end

--- Stable: equal items keep their order.
function ordered.sort(items, before)
  expect_table(items, "sort")
  if before ~= nil and type(before) ~= "function" then
    error(("bad argument #2 to 'sort' (function expected, got %s)"):format(type(before)), 0)
  end
  -- Even when it is in order already, so that the mistake does not hide until some seed finds it.
  if readonly.content(items) then items[1] = items[1] end
  merge_sort(items, {}, 1, #items, before or ascending)
end

return ordered

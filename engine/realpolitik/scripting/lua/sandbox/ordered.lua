-- pairs, next and table.sort that give the same order in every process.
-- The stock ones follow addresses and, among equal keys, the clock.

local readonly = require "sandbox.readonly"

local land_rank, province_index = readonly.land_rank, readonly.province_index
local getmeta, move, sort = debug.getmetatable, table.move, table.sort

local INSERTION_RUN = 8
local AFTER_LANDS = 1 << 32

local ordered = {}

local function expect_table(value, name)
  if type(value) ~= "table" then
    error(("bad argument #1 to '%s' (table expected, got %s)"):format(name, type(value)), 0)
  end
end

local function rank(key)
  local index = land_rank[key] or province_index[key] and AFTER_LANDS + province_index[key]
  if not index then
    error(("a %s as a key has no lasting order; use a boolean, a number, a string, a land or a "
      .. "province"):format(select(2, readonly.content(key)) or type(key)), 0)
  end
  return index
end

--- Booleans, numbers, strings, then lands and provinces by id.
function ordered.keys(subject)
  subject = readonly.content(subject) or subject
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
      ranks[#ranks + 1], by_rank[index] = index, key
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
  for at = 1, #ranks do keys[#keys + 1] = by_rank[ranks[at]] end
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
  local read = readonly.content(subject) and through_proxy or rawget
  local keys, at = ordered.keys(subject), 0
  return function()
    local key, value
    at, key, value = entry_from(subject, keys, at + 1, read)
    return key, value
  end, subject, nil
end

local CLASSES = { boolean = 1, number = 2, string = 3 }

local function precedes(a, b)
  local class, other = CLASSES[type(a)] or 4, CLASSES[type(b)] or 4
  if class ~= other then return class < other end
  if class == 1 then return b and not a end
  if class == 4 then return rank(a) < rank(b) end
  return a < b
end

-- Walks in progress, so that a loop over `next` sorts once.
local walks = setmetatable({}, { __mode = "k" })

local function first_key(content)
  local first = next(content)
  if first ~= nil and not CLASSES[type(first)] then rank(first) end
  for key in next, content, first do
    if precedes(key, first) then first = key end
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
    local value = read(subject, first)
    if value ~= nil then return first, value end
    key = first
  end
  local walk = walks[subject]
  if not walk or walk.keys[walk.at] ~= key then
    walk = { keys = ordered.keys(subject), at = 0 }
    local keys = walk.keys
    while walk.at < #keys and not precedes(key, keys[walk.at + 1]) do walk.at = walk.at + 1 end
    walks[subject] = walk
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

-- Read-only tables. __newindex ignores keys that exist, so each is an empty proxy over its data.

local getmeta, rawget, setmetatable = debug.getmetatable, rawget, setmetatable

local readonly = {}

-- Private keys: no metatable of a mod's can hold them.
local CONTENT, WHAT, ITEMS = {}, {}, {}

--- Every land and province, with its index. That of a province is its place in the order of ids.
readonly.land_index, readonly.province_index = {}, {}
--- Each land's place in the order of ids, which a land born in play can change.
readonly.land_rank = setmetatable({}, { __index = readonly.land_index })

local REMEDIES = {
  land = "give an order, use world.edit in a handler, or keep your own data in memory",
  province = "give an order, or use world.edit in a handler",
  array = "copy it first, as in { table.unpack(it) }",
  settings = "use mod.set while loading",
  mod = "keep your own data inside mod.storage",
}

local function refuse(proxy, key)
  local what = getmeta(proxy)[WHAT]
  local remedy = REMEDIES[what] and "; " .. REMEDIES[what] or ""
  local field = type(key) == "string" and (" '%s'"):format(key) or " an entry"
  error(("cannot set%s: %s is read-only%s"):format(field, what, remedy), 0)
end

--- A metatable for a proxy that reads from `data`, whose keys are those of `content`.
function readonly.metatable(what, data, content)
  return {
    __index = data,
    __newindex = refuse,
    __metatable = false,
    __name = what,
    [WHAT] = what,
    [CONTENT] = content or data,
  }
end

function readonly.table(what, data, content)
  return setmetatable({}, readonly.metatable(what, data, content))
end

-- By length: the __len that gives it.
local measures = {}

local function measure(length)
  measures[length] = function() return length end
  return measures[length]
end

function readonly.array(items)
  local meta = readonly.metatable("array", items)
  meta.__len, meta[ITEMS] = measures[#items] or measure(#items), items
  return setmetatable({}, meta)
end

--- What is in a read-only array or a plain list, to be read with no fear of metamethods. Else nil.
function readonly.items_of(list)
  local meta = getmeta(list)
  if meta then return rawget(meta, ITEMS) end
  return type(list) == "table" and list or nil
end

readonly.EMPTY = readonly.array {}

--- For a read-only table, the table that has its keys, and what it is. Otherwise nil.
function readonly.content(value)
  local meta = getmeta(value)
  if meta then return rawget(meta, CONTENT), rawget(meta, WHAT) end
end

local views = setmetatable({}, { __mode = "k" })

--- A view of a mod's data through which nothing can be changed, however deep.
function readonly.view(value)
  if type(value) ~= "table" or readonly.content(value) then return value end
  if not views[value] then
    local meta = readonly.metatable("stored data", function(_, key) return readonly.view(rawget(value, key)) end, value)
    meta.__len = function() return rawlen(value) end
    views[value] = setmetatable({}, meta)
  end
  return views[value]
end

return readonly

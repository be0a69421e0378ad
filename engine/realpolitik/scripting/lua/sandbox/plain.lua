-- Making a mod's values fit to cross to Python: valid UTF-8, no addresses, no metatables.

local ordered = require "sandbox.ordered"
local readonly = require "sandbox.readonly"

local getmeta = debug.getmetatable

local LONGEST_TEXT = 1000
-- Lua shares a string between all the places that hold it, and Python would copy it for each.
local MOST_TEXT_COPIED = 1 << 26
local DEEPEST = 32

local plain = {}

local function is_piece(value)
  return readonly.land_index[value] or readonly.province_index[value]
end
plain.is_piece = is_piece

--- As `tostring`, but never an address, which differs from run to run.
function plain.tostring(value)
  local kind = type(value)
  if kind == "table" then
    local meta = getmeta(value)
    if meta and rawget(meta, "__tostring") then return tostring(value) end
    return select(2, readonly.content(value)) or kind
  end
  return kind == "function" and kind or value ~= value and "nan" or tostring(value)
end

--- For error messages: what a value is.
function plain.describe(value)
  local kind = type(value)
  if kind == "string" then return ("the string '%s'"):format(plain.text(value, 40)) end
  if kind == "number" then return "the number " .. plain.tostring(value) end
  if kind == "nil" or kind == "boolean" then return tostring(value) end
  local what = select(2, readonly.content(value)) or kind
  if is_piece(value) then return ("the %s %s"):format(what, value.id) end
  return (what:find("^[aeiou]") and "an " or "a ") .. what
end

--- Whether it is a string that `text` would leave as it is.
function plain.is_text(value) return type(value) == "string" and #value <= LONGEST_TEXT and utf8.len(value) end

--- Cut to a sane length, with any bytes that are not UTF-8 replaced.
function plain.text(text, longest)
  longest = longest or LONGEST_TEXT
  if #text > longest then text = text:sub(1, longest) .. "..." end
  if utf8.len(text) then return text end
  local pieces, from = {}, 1
  repeat
    local _, bad = utf8.len(text, from)
    pieces[#pieces + 1] = text:sub(from, (bad or 0) - 1)
    from = bad and bad + 1
  until not from
  return table.concat(pieces, "\u{FFFD}")
end

local function copy(value, what, depth, open)
  local kind = type(value)
  if kind == "string" then
    open.text = open.text + math.min(#value, LONGEST_TEXT)
    if open.text > MOST_TEXT_COPIED then error("that is too much text to hand to the engine", 0) end
    return plain.text(value)
  end
  if kind ~= "table" and kind ~= "function" then return value end
  if is_piece(value) then return value.id end
  if kind == "function" or depth > DEEPEST or open[value] then
    if what then error(("%s cannot hold a function, itself, or so deep a table"):format(what), 0) end
    return kind
  end
  open[value] = true
  local result = {}
  for key, item in (what and ordered.pairs or plain.entries)(value) do
    if type(key) ~= "function" and (type(key) ~= "table" or is_piece(key)) then
      result[copy(key, what, depth + 1, open)] = copy(item, what, depth + 1, open)
    elseif what then
      error(("%s cannot have a %s as a key"):format(what, type(key)), 0)
    end
  end
  open[value] = nil
  return result
end

--- Entries in any order, without running a mod's metamethods.
function plain.entries(value)
  if readonly.content(value) then return ordered.pairs(value) end
  return next, value
end

--- A deep copy in which lands and provinces are their ids.
---@param what string? Names the value in errors. Without it, whatever cannot be copied is described.
function plain.copy(value, what) return copy(value, what, 1, { text = 0 }) end

return plain

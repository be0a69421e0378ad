-- A land's dice: one roll, one for each of many, or only the few that come up.

local context = require "context"
local dice = require "dice"
local expect = require "expect"
local guard = require "guard"
local mirror = require "mirror"
local orders = require "orders"
local readonly = require "readonly"

local keys, province_index, content = mirror.keys, readonly.province_index, readonly.content
local getmeta, select, type = debug.getmetatable, select, type

-- A sieve files its ranges under the cells of [0, 1) that they touch: a roll's first 10 bits.
local CELLS = 1 << 10
-- About what a roll would cost in counted instructions.
local ROLL_COST = 20

local rolling = { methods = {} }
local methods = rolling.methods

local function own_key(me, name, purpose)
  local key = keys[me] or orders.receiver(me, name)
  if type(purpose) ~= "string" then expect.wrong("a roll's purpose", "a string", purpose) end
  if context.role == "loading" then error("there are no dice while mods load", 0) end
  return key
end

local function key_of(other)
  if other == nil then return dice.key("") end
  if type(other) == "string" then return dice.key(other) end
  if province_index[other] then return dice.key(other.id) end
  if type(other) == "number" then return dice.key(tostring(math.tointeger(other) or other)) end
  expect.wrong("what a roll is for", "a land, a province, a string or a number", other)
end

function methods.roll(me, purpose, other)
  return dice.fraction(dice.mix(dice.stem(own_key(me, "roll", purpose), purpose) ~ (keys[other] or key_of(other))))
end

function methods.rolls(me, purpose, others)
  local stem, rolls = dice.stem(own_key(me, "rolls", purpose), purpose), {}
  for at = 1, #expect.table(others, "what the rolls are for") do
    local other = others[at]
    rolls[at] = dice.fraction(dice.mix(stem ~ (keys[other] or key_of(other))))
  end
  return rolls
end

local cells_of = setmetatable({}, { __mode = "k" })

function mirror.world.sieve(ranges)
  local sieve, cells = readonly.table("sieve", {}), {}
  for _, range in ipairs(expect.table(ranges, "a sieve's ranges")) do
    local from = expect.number(expect.table(range, "a range")[1], "the start of a range")
    local to = expect.number(range[2], "the end of a range")
    if from < 0 or to < from or to > 1 then
      error(("a range must run upward between 0 and 1, not from %s to %s"):format(from, to), 0)
    end
    local only = { from, to }
    for cell = math.floor(from * CELLS), math.ceil(to * CELLS) - 1 do
      local earlier = cells[cell]
      cells[cell] = earlier and { from, to, earlier } or only
    end
  end
  cells_of[sieve] = cells
  return sieve
end

-- A land has come up in a sifting if it has that sifting's number.
local came_up, siftings = {}, 0

--- The hottest loop of a turn, so it runs unhooked, and `dice.mix` is written out. Its last step
--- leaves the first bits alone, so most rolls end before it. Gives nil and the culprit on a mistake.
local function sift(me, stem, cells, ...)
  local lands, rolls, count = { nil, nil, nil, nil }, { nil, nil, nil, nil }, 0
  siftings = siftings + 1
  came_up[me] = siftings
  for position = 1, select("#", ...) do
    local given = select(position, ...)
    local list, what = content(given)
    if what ~= "array" then list = type(given) == "table" and not getmeta(given) and given end
    if not list then return nil, given end
    guard.charge(ROLL_COST * #list)
    for at = 1, #list do
      local key = keys[list[at]]
      if not key then return nil, list[at] end
      local value = (stem ~ key) + 0x9E3779B97F4A7C15
      value = (value ~ (value >> 30)) * 0xBF58476D1CE4E5B9
      value = (value ~ (value >> 27)) * 0x94D049BB133111EB
      local range = cells[value >> 54]
      if range then
        local land, roll = list[at], dice.fraction(value ~ (value >> 31))
        while range and (roll < range[1] or roll >= range[2]) do range = range[3] end
        if range and came_up[land] ~= siftings then
          count = count + 1
          lands[count], rolls[count], came_up[land] = land, roll, siftings
        end
      end
    end
  end
  return lands, rolls
end

function methods.sift(me, purpose, sieve, ...)
  local stem = dice.stem(own_key(me, "sift", purpose), purpose)
  local cells = cells_of[sieve] or expect.wrong("sift's sieve", "one from world.sieve", sieve)
  local lands, rolls = guard.unhooked(sift, me, stem, cells, ...)
  if not lands then expect.wrong("what is sifted", "plain lists of lands", rolls) end
  return lands, rolls
end

return rolling

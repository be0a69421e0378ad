-- A land's dice: one roll, one for each of many, or only the few that come up.

local context = require "sandbox.context"
local dice = require "mirror.dice"
local expect = require "api.expect"
local guard = require "sandbox.guard"
local mirror = require "mirror.mirror"
local orders = require "api.orders"
local readonly = require "sandbox.readonly"

local keys, province_index = mirror.keys, readonly.province_index
local pack, type = table.pack, type

-- A sieve files its ranges under the cells of [0, 1) that they touch: a roll's first 10 bits.
local CELLS = 1 << 10
-- About what a roll, and trying one range for it, would cost in counted instructions.
local ROLL_COST, RANGE_COST = 20.0, 2

local rolling = { methods = {} }
local methods = rolling.methods

local function key_of_purpose(me, name, purpose)
  if not keys[me] then orders.receiver(me, name) end
  if context.role == "loading" then error("there are no dice while mods load", 0) end
  if type(purpose) ~= "string" then expect.wrong("a roll's purpose", "a string", purpose) end
  return dice.key(purpose)
end

local function key_of(other)
  if other == nil then return dice.key("") end
  if type(other) == "string" then return dice.key(other) end
  if province_index[other] then return dice.key(other.id) end
  if type(other) == "number" then return dice.key(tostring(math.tointeger(other) or other)) end
  expect.wrong("what a roll is for", "a land, a province, a string or a number", other)
end

function methods.roll(me, purpose, other)
  local stem = dice.stem(keys[me], key_of_purpose(me, "roll", purpose))
  return dice.fraction(dice.mix(stem ~ (keys[other] or key_of(other))))
end

function methods.rolls(me, purpose, others)
  local stem, rolls = dice.stem(keys[me], key_of_purpose(me, "rolls", purpose)), {}
  for at = 1, #expect.table(others, "what the rolls are for") do
    local other = others[at]
    rolls[at] = dice.fraction(dice.mix(stem ~ (keys[other] or key_of(other))))
  end
  return rolls
end

local cells_of = setmetatable({}, { __mode = "k" })

function mirror.world.sieve(ranges)
  local sieve, cells = readonly.table("sieve", {}), { cost = ROLL_COST }
  for cell = 1, CELLS do cells[cell] = false end
  for _, range in ipairs(expect.table(ranges, "a sieve's ranges")) do
    local from = expect.number(expect.table(range, "a range")[1], "the start of a range")
    local to = expect.number(range[2], "the end of a range")
    if from < 0 or to < from or to > 1 then
      error(("a range must run upward between 0 and 1, not from %s to %s"):format(from, to), 0)
    end
    local only = { from, to }
    cells.cost = cells.cost + RANGE_COST
    for cell = math.floor(from * CELLS) + 1, math.ceil(to * CELLS) do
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
local function sift(me, purpose_key, cells, lists)
  local lands, rolls, count = {}, {}, 0
  local stem = dice.stem(keys[me], purpose_key)
  siftings = siftings + 1
  came_up[me] = siftings
  for position = 1, lists.n do
    local list = readonly.items_of(lists[position])
    if not list then return nil, lists[position] end
    guard.charge(cells.cost * #list)
    for at = 1, #list do
      local key = keys[list[at]]
      if not key then return nil, list[at] end
      local value = (stem ~ key) + 0x9E3779B97F4A7C15
      value = (value ~ (value >> 30)) * 0xBF58476D1CE4E5B9
      value = (value ~ (value >> 27)) * 0x94D049BB133111EB
      local range = cells[(value >> 54) + 1]
      if range then
        local land, roll = list[at], ((value ~ (value >> 31)) >> 11) * 0x1p-53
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
  local cells = cells_of[sieve] or expect.wrong("sift's sieve", "one from world.sieve", sieve)
  local lands, rolls = guard.unhooked(sift, me, key_of_purpose(me, "sift", purpose), cells, pack(...))
  if not lands then expect.wrong("what is sifted", "plain lists of lands", rolls) end
  return lands, rolls
end

return rolling

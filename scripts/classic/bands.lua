-- Reading one roll off a table of chances.
--
-- [0, 1) is cut into 16 slots, and the i-th action's band starts where the i-th slot does. So a
-- change to one chance leaves every other action's rolls where they were. What does not fit its slot
-- is laid into the room left over, from the top down.

local difficulties = require "difficulties"

local SLOTS = 16
local WIDTH = 1 / SLOTS
local NO_PIECES = {}

local bands = {}

local actions, by_name = { peace = {}, war = {} }, {}

function bands.add_action(name, action)
  if by_name[name] then error(("the action '%s' exists already"):format(name), 0) end
  action.name, action.multipliers, action.count = name, {}, mod.counter("action", name)
  by_name[name] = action
  table.insert(actions[action.table or "peace"], action)
end

function bands.add_multiplier(name, label, factor)
  local action = by_name[name] or error(("there is no action '%s'%s"):format(name, mod.hint(name, by_name)), 0)
  table.insert(action.multipliers, { label = label, factor = factor, place = mod.caller() })
end

--- The pieces of [0, 1) that the rows get, each within one slot.
local function lay_out(rows)
  local filled, overflow, pieces = {}, {}, {}
  for _, row in ipairs(rows) do
    local inside = row.slot <= SLOTS and math.min(row.chance, WIDTH) or 0
    filled[row.slot] = inside
    if inside > 0 then
      local from = (row.slot - 1) * WIDTH
      pieces[#pieces + 1] = { row = row, slot = row.slot, from = from, to = from + inside }
    end
    if row.chance > inside then overflow[#overflow + 1] = { row = row, left = row.chance - inside } end
  end
  local slot, top = SLOTS, 1
  for _, each in ipairs(overflow) do
    while each.left > 0 and slot > 0 do
      local room = top - ((slot - 1) * WIDTH + (filled[slot] or 0))
      local taken = math.min(room, each.left)
      if taken > 0 then pieces[#pieces + 1] = { row = each.row, slot = slot, from = top - taken, to = top } end
      each.left, top = each.left - taken, top - taken
      if taken == room then slot, top = slot - 1, (slot - 1) * WIDTH end
    end
  end
  return pieces
end

--- A spread is a table of chances laid out on the dice. `scale` is below 1 if they came to over 1.
local function spread(rows)
  local total = 0
  for _, row in ipairs(rows) do total = total + row.chance end
  if total > 1 then
    local scaled = {}
    for at, row in ipairs(rows) do
      scaled[at] = { action = row.action, slot = row.slot, base = row.base, applied = row.applied }
      scaled[at].chance = row.chance / total
    end
    rows = scaled
  end
  local pieces, in_slot = lay_out(rows), {}
  for _, piece in ipairs(pieces) do
    in_slot[piece.slot] = in_slot[piece.slot] or {}
    table.insert(in_slot[piece.slot], piece)
  end
  return { rows = rows, pieces = pieces, in_slot = in_slot, scale = total > 1 and 1 / total or 1 }
end

local function multiplied(row, factors)
  local chance, applied = row.chance, { table.unpack(row.applied) }
  for _, multiplier in ipairs(row.action.multipliers) do
    chance = chance * factors[multiplier]
    applied[#applied + 1] = { label = multiplier.label, factor = factors[multiplier], place = multiplier.place }
  end
  return { action = row.action, slot = row.slot, base = row.base, chance = chance, applied = applied }
end

-- Multipliers give the same few factors over and over, so their spreads are kept, in a tree with
-- one level for each multiplier.
local MOST_SPREADS_KEPT = 500
local factors = {}

local function spread_toward(prepared, me, other)
  local node, multipliers = prepared.spreads, prepared.multipliers
  for at = 1, #multipliers do
    local multiplier = multipliers[at]
    local factor = multiplier.factor(me, other)
    if not node[factor] then
      if type(factor) ~= "number" or not (factor >= 0 and factor < math.huge) then
        error(("%s: the multiplier '%s' must give a number, 0 or more, not %s")
          :format(multiplier.place, multiplier.label, tostring(factor)), 0)
      end
      node[factor] = {}
    end
    node, factors[multiplier] = node[factor], factor
  end
  if not node[1] then
    local rows = {}
    for at, row in ipairs(prepared.rows) do rows[at] = multiplied(row, factors) end
    node[1], prepared.kept = spread(rows), prepared.kept + 1
    if prepared.kept > MOST_SPREADS_KEPT then prepared.spreads, prepared.kept = {}, 0 end
  end
  return node[1]
end

--- Passes every roll that may give an action other than `except`. Most are settled by this alone.
function bands.sieve(prepared, except)
  prepared.fixed = #prepared.multipliers == 0 and spread_toward(prepared)
  if not prepared.fixed then return world.sieve { { 0, 1 } } end
  local ranges = {}
  for _, piece in ipairs(prepared.fixed.pieces) do
    if piece.row.action.name ~= except then ranges[#ranges + 1] = { piece.from, piece.to } end
  end
  return world.sieve(ranges)
end

--- `toward` is "" or "player.", and `kind` is "peace" or "war".
function bands.prepare(difficulty, toward, kind)
  local level = difficulties.settings[difficulty]
  local chances = (toward == "" and level or level.player)[kind]
  local key = ("classic.%s.%s%s"):format(difficulty, toward, kind)
  local prepared, total = { key = key, rows = {}, multipliers = {}, spreads = {}, kept = 0 }, 0
  for slot, action in ipairs(actions[kind]) do
    local base = rawget(chances, action.name)
    if base then
      local row = { action = action, slot = slot, base = base, chance = base, applied = {} }
      if action.warlike and level.aggression ~= 1 then
        local setting = ("classic.%s.aggression"):format(difficulty)
        row.chance = base * level.aggression
        row.applied[1] = { label = "aggression", factor = level.aggression, setting = setting }
      end
      prepared.rows[#prepared.rows + 1] = row
      table.move(action.multipliers, 1, #action.multipliers, #prepared.multipliers + 1, prepared.multipliers)
      total = total + base
    end
  end
  if total > 1 + 1e-9 then
    table.sort(prepared.rows, function(a, b) return a.base > b.base end)
    error(("the chances in %s add up to %s, which is over 1; lower some, such as %s, which is %s")
      :format(key, total, prepared.rows[1].action.name, prepared.rows[1].base), 0)
  end
  return prepared
end

--- The action that the roll gives, if any, and the spread that it was read from.
function bands.read(prepared, roll, me, other)
  local found = prepared.fixed or spread_toward(prepared, me, other)
  local pieces = found.in_slot[roll * SLOTS // 1 + 1] or NO_PIECES
  for at = 1, #pieces do
    local piece = pieces[at]
    if roll >= piece.from and roll < piece.to then return piece.row.action, found end
  end
  return nil, found
end

--- A spread in the form that `why` shows.
function bands.describe(prepared, found)
  local described = {}
  for at, row in ipairs(found.rows) do
    local ranges = {}
    for _, piece in ipairs(found.pieces) do
      if piece.row == row then ranges[#ranges + 1] = { piece.from, piece.to } end
    end
    described[at] = {
      action = row.action.name,
      setting = prepared.key .. "." .. row.action.name,
      base = row.base,
      multipliers = row.applied,
      chance = row.chance,
      ranges = ranges,
    }
  end
  return described
end

return bands

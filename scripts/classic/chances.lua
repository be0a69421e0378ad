-- A table of chances: its actions, what multiplies them, and what a roll on it gives.
--
-- A sheet is one table of one difficulty, such as classic.hard.player.peace.
-- A spread is a sheet as it stands toward one land: multiplied, and laid out on the dice.

local bands = require "bands"
local difficulties = require "difficulties"

local chances = {}

local listed, actions = { peace = {}, war = {} }, {}
chances.actions = actions

function chances.add_action(name, action)
  action.name, action.table = name, action.table or "peace"
  action.multipliers, action.count = {}, mod.counter("action", name)
  actions[name] = action
  table.insert(listed[action.table], action)
end

function chances.add_multiplier(name, label, factor, most)
  local action = actions[name] or error(("there is no action '%s'%s"):format(name, mod.hint(name, actions)), 0)
  table.insert(action.multipliers, { label = label, factor = factor, most = most, place = mod.caller() })
end

--- `toward` is "" or "player.", and `kind` is "peace" or "war".
function chances.sheet(difficulty, toward, kind)
  local level = difficulties.settings[difficulty]
  local bases, path = (toward == "" and level or level.player)[kind], "classic." .. difficulty .. "."
  local key = path .. toward .. kind
  local aggression = { label = "aggression", factor = level.aggression, setting = path .. "aggression" }
  local rows, multipliers, total = {}, {}, 0
  for slot, action in ipairs(listed[kind]) do
    local base = rawget(bases, action.name)
    if base then
      local is_scaled = action.warlike and level.aggression ~= 1
      rows[#rows + 1] = { action = action, slot = slot, base = base, aggression = is_scaled and aggression or nil }
      for _, multiplier in ipairs(action.multipliers) do multipliers[#multipliers + 1] = multiplier end
      total = total + base
    end
  end
  if total > 1 + 1e-9 then
    table.sort(rows, function(a, b) return a.base > b.base end)
    error(("the chances in %s add up to %s, which is over 1; lower some, such as %s, which is %s")
      :format(key, total, rows[1].action.name, rows[1].base), 0)
  end
  return { key = key, rows = rows, multipliers = multipliers, known = {}, known_count = 0 }
end

--- `factors` holds what each multiplier gave. `scale` is below 1 if the chances came to over 1.
local function new_spread(sheet, factors)
  local rows, total = {}, 0
  for at, row in ipairs(sheet.rows) do
    local chance, applied = row.base, { row.aggression }
    for _, each in ipairs(row.action.multipliers) do
      applied[#applied + 1] = { label = each.label, factor = factors[each], place = each.place }
    end
    for _, each in ipairs(applied) do chance = chance * each.factor end
    rows[at] = { action = row.action, slot = row.slot, base = row.base, chance = chance, applied = applied }
    total = total + chance
  end
  total = math.max(1, total)
  for _, row in ipairs(rows) do row.chance = row.chance / total end
  return { key = sheet.key, rows = rows, layout = bands.lay_out(rows), scale = 1 / total }
end

local function check_factor(multiplier, factor)
  if type(factor) ~= "number" or not (factor >= 0 and factor < math.huge) then
    error(("%s: the multiplier '%s' must give a number, 0 or more, not %s")
      :format(multiplier.place, multiplier.label, tostring(factor)), 0)
  elseif factor > (multiplier.most or factor) then
    error(("%s: the multiplier '%s' gave %s, and its most is %s")
      :format(multiplier.place, multiplier.label, factor, multiplier.most), 0)
  end
end

--- A spread whose bands cover those of every other. Nil if there is none, since they could move.
function chances.widest(sheet)
  local factors = {}
  for _, multiplier in ipairs(sheet.multipliers) do
    if not multiplier.most then return nil end
    factors[multiplier] = multiplier.most
  end
  local spread = new_spread(sheet, factors)
  return bands.keep_to_their_slots(spread.rows) and spread or nil
end

local MOST_KNOWN = 500
local factors = {}

--- Multipliers give the same few factors over and over, so the spreads are kept, in a tree with one
--- level for each multiplier.
function chances.spread(sheet, me, other)
  local node, multipliers = sheet.known, sheet.multipliers
  for at = 1, #multipliers do
    local multiplier = multipliers[at]
    local factor = multiplier.factor(me, other)
    if not node[factor] then
      check_factor(multiplier, factor)
      node[factor] = {}
    end
    node, factors[multiplier] = node[factor], factor
  end
  if not node.spread then
    node.spread, sheet.known_count = new_spread(sheet, factors), sheet.known_count + 1
    if sheet.known_count > MOST_KNOWN then sheet.known, sheet.known_count = {}, 0 end
  end
  return node.spread
end

--- A spread in the form that `why` shows.
function chances.describe(spread)
  local described = {}
  for at, row in ipairs(spread.rows) do
    described[at] = {
      action = row.action.name,
      setting = spread.key .. "." .. row.action.name,
      base = row.base,
      multipliers = row.applied,
      chance = row.chance,
      ranges = bands.ranges(spread.layout, function(each) return each == row end),
    }
  end
  return described
end

return chances

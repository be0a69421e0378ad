-- The tables in play: their actions, what multiplies them, and what a roll on them gives.
--
-- A sheet is one table of one difficulty, such as classic.hard.player.peace.
-- A spread is a sheet as it stands toward one land: multiplied, and laid out on the dice.

local bands = require "dice.bands"
local difficulties = require "modding.difficulties"
local wishes = require "modding.wishes"

-- A sheet keeps this many of its spreads.
local MOST_KEPT = 500

local world = world

local chances = {}

local listed, actions = { peace = {}, war = {} }, {}
chances.actions = actions

function chances.add_action(name, action)
  action.name, action.table = name, action.table or "peace"
  action.multipliers, action.count = {}, mod.counter("action", name)
  actions[name] = action
  table.insert(listed[action.table], action)
end

--- A multiplier has a `label`, a `factor(me, other)`, and may have the `most` that this gives, and the
--- `setting` that it reads.
function chances.add_multiplier(name, multiplier)
  local action = actions[name] or error(("there is no action '%s'%s"):format(name, mod.hint(name, actions)), 0)
  multiplier.place = not multiplier.setting and mod.caller() or nil
  table.insert(action.multipliers, multiplier)
end

--- `toward` is "" or "player.", and `kind` is "peace" or "war".
local function new_sheet(difficulty, toward, kind)
  local level, path = difficulties.settings[difficulty], "classic." .. difficulty .. "."
  local bases, key = (toward == "" and level or level.player)[kind], path .. toward .. kind
  local aggression = { label = "aggression", factor = level.aggression, setting = path .. "aggression" }
  local rows, multipliers, is_listed, total = {}, {}, {}, 0
  for slot, action in ipairs(listed[kind]) do
    local base = rawget(bases, action.name)
    if base then
      local is_scaled = action.warlike and level.aggression ~= 1
      rows[#rows + 1] = { action = action, slot = slot, base = base, aggression = is_scaled and aggression or nil }
      for _, multiplier in ipairs(action.multipliers) do
        if not is_listed[multiplier] then multipliers[#multipliers + 1], is_listed[multiplier] = multiplier, true end
      end
      total = total + base
    end
  end
  if total > 1 + 1e-9 then
    table.sort(rows, function(a, b) return a.base > b.base end)
    error(("the chances in %s add up to %s, which is over 1; lower some, such as %s, which is %s")
      :format(key, total, rows[1].action.name, rows[1].base), 0)
  end
  return { key = key, path = path, rows = rows, multipliers = multipliers, kept = {}, kept_count = 0 }
end

local toward_others, toward_player

mod.on("mods_loaded", function()
  wishes.multiply(actions)
  -- For every difficulty, so that a table over 1 is refused whichever is played.
  for _, name in ipairs(difficulties.names) do
    local others = { peace = new_sheet(name, "", "peace"), war = new_sheet(name, "", "war") }
    local player = { peace = new_sheet(name, "player.", "peace"), war = new_sheet(name, "player.", "war") }
    if name == difficulties.name then toward_others, toward_player = others, player end
  end
end)

--- `factors` holds what each multiplier gave. `scale` is below 1 if the chances came to over 1.
local function new_spread(sheet, factors)
  local rows, total = {}, 0
  for at, row in ipairs(sheet.rows) do
    local chance, applied = row.base, { row.aggression }
    for _, multiplier in ipairs(row.action.multipliers) do
      applied[#applied + 1] = {
        label = multiplier.label, factor = factors[multiplier], place = multiplier.place,
        setting = multiplier.setting and sheet.path .. multiplier.setting,
      }
    end
    for _, multiplier in ipairs(applied) do chance = chance * multiplier.factor end
    rows[at] = { action = row.action, slot = row.slot, base = row.base, chance = chance, applied = applied }
    total = total + chance
  end
  total = math.max(1, total)
  for _, row in ipairs(rows) do row.chance = row.chance / total end
  local layout, overflow = bands.lay_out(rows)
  return { key = sheet.key, rows = rows, layout = layout, overflow = overflow, scale = 1 / total }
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

local factors = {}

--- The spread on which one land rolls toward another. Multipliers give the same few factors over and over, so
--- spreads are kept, in a tree with one level for each multiplier.
function chances.toward(me, other)
  local sheets = other == world.player and toward_player or toward_others
  local sheet = me:relation(other) == "war" and sheets.war or sheets.peace
  local node, multipliers = sheet.kept, sheet.multipliers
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
    node.spread, sheet.kept_count = new_spread(sheet, factors), sheet.kept_count + 1
    if sheet.kept_count > MOST_KEPT then sheet.kept, sheet.kept_count = {}, 0 end
  end
  return node.spread
end

--- The action on which a roll falls, if any.
function chances.action_at(spread, number)
  local row = bands.find(spread.layout, number)
  return row and row.action
end

--- The ranges outside which no roll toward an AI at peace can fall on an action, whatever the multipliers give.
function chances.telling_rolls()
  local sheet, greatest = toward_others.peace, {}
  for _, multiplier in ipairs(sheet.multipliers) do
    if not multiplier.most then return { { 0, 1 } } end
    greatest[multiplier] = multiplier.most
  end
  local widest = new_spread(sheet, greatest)
  return { { widest.scale < 1 and 0 or widest.overflow, 1 }, table.unpack(bands.ranges(widest.layout)) }
end

local function described(spread)
  local rows = {}
  for at, row in ipairs(spread.rows) do
    rows[at] = {
      action = row.action.name,
      setting = spread.key .. "." .. row.action.name,
      base = row.base,
      multipliers = row.applied,
      chance = row.chance,
      ranges = bands.ranges(spread.layout, row),
    }
  end
  return rows
end

-- By table: the spread that `why` was last given, in this land's turn. It needs only the changes.
local shown = {}

--- Tell `why` of a roll.
function chances.explain(me, other, spread, number, action, why_not)
  if shown.land ~= me or shown.turn ~= world.turn then shown = { land = me, turn = world.turn } end
  me:note(other, {
    roll = number,
    table = spread.key,
    bands = shown[spread.key] ~= spread and described(spread) or nil,
    scale = spread.scale,
    action = action and action.name,
    failed = why_not and tostring(why_not),
  })
  shown[spread.key] = spread
end

return chances

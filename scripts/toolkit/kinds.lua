-- Troops of several kinds, and what they count for in a battle. It is the engine's rule, to the last soldier.
-- A mix is a table of troops by kind. Only its proportions matter, unless a function says otherwise.

local world, floor = world, math.floor

local kinds = {}

--- Whether any mod has declared a kind of unit. If not, nothing here is needed.
kinds.exist = false
--- Their names, in order.
---@type string[]
kinds.names = {}

local names, rules = kinds.names, {}

mod.on("mods_loaded", function()
  for name, unit in pairs(world.units) do
    names[#names + 1] = name
    rules[name] = { strength = unit.strength, beats = { table.unpack(unit.beats) }, terrain = unit.terrain }
  end
  kinds.exist = #names > 1 or world.plain_unit ~= "troops"
end)

--- a × b // c and its remainder, even where a × b overflows: the error of the estimate is small,
--- so the wrapped difference is the true one.
function kinds.scaled(a, b, c)
  local estimate = floor(a * (b / c))
  local rest = a * b - estimate * c
  return estimate + rest // c, rest % c
end

local scaled = kinds.scaled

---@param mix Units
---@return integer
function kinds.total(mix)
  local troops = 0
  for at = 1, #names do troops = troops + (mix[names[at]] or 0) end
  return troops
end

--- So many troops in that mix. They are plain if it is empty or nil.
---@param mix Units?
---@param troops integer
---@return Units
function kinds.portion(mix, troops)
  local whole, seen, given, part = mix and kinds.total(mix) or 0, 0, 0, {}
  if whole == 0 then return { [world.plain_unit] = troops } end
  for at = 1, #names do
    local name = names[at]
    seen = seen + (mix[name] or 0)
    local so_far = whole == troops and seen or scaled(seen, troops, whole)
    part[name], given = so_far - given, so_far
  end
  return part
end

--- Add troops to a table of your own.
---@param units Units
---@param more Units
---@return Units units
function kinds.add(units, more)
  for at = 1, #names do
    local name = names[at]
    units[name] = (units[name] or 0) + (more[name] or 0)
  end
  return units
end

--- What one soldier of a kind counts for against a mix, in percent.
---@param kind string
---@param faced Units
---@param terrain string?
---@param everyone integer? The total of `faced`, if you have it.
---@return integer
function kinds.percent(kind, faced, terrain, everyone)
  local rule, beaten = rules[kind], 0
  for at = 1, #rule.beats do beaten = beaten + (faced[rule.beats[at]] or 0) end
  local edge = beaten > 0 and world.rules.counter * beaten // (everyone or kinds.total(faced)) or 0
  local percent = rule.strength * (100 + edge + (terrain and rule.terrain[terrain] or 0)) // 100
  return percent > 1 and percent or 1
end

--- What exactly these troops count for against a mix, as so many of strength 100.
---@param units Units
---@param faced Units
---@param terrain string?
---@return integer
function kinds.might(units, faced, terrain)
  local total, everyone = 0, kinds.total(faced)
  for at = 1, #names do
    local troops = units[names[at]] or 0
    if troops > 0 then total = total + troops * kinds.percent(names[at], faced, terrain, everyone) end
  end
  return (total + 99) // 100
end

--- The mix that a land would most likely send to a province: that of its troops beside it, or else of all.
---@param land Land
---@param province Province
---@return Units
function kinds.at_hand(land, province)
  local found
  for _, beside in ipairs(province.borders) do
    if beside.owner == land and beside.army > 0 then found = kinds.add(found or {}, beside.units) end
  end
  return found or land.units
end

return kinds

-- What a land wants of each resource, and what goods are worth to it.
-- Every land buys and sells at about a resource's `worth`, so nobody can live off the difference.

local research = require "research"

-- A land stocks what it would run short of in so many turns, and the goods that go with so many turns of income.
local RESERVE_TURNS, SPENDING_TURNS = 12, 2
-- It sells only what it has beyond this many times its wants.
local SLACK = 1.25
-- As shares of `worth`: goods that it wants, goods that it can spare, and goods that it cannot.
local WANTED, SPARE, NEEDED = 1.02, 0.98, 4

local world, floor, max, min = world, math.floor, math.max, math.min

local goods = {}

--- The names of the resources, in order. If there are none, nothing here is needed.
---@type string[]
goods.names = {}

-- By resource, the purchases that take it.
local names, uses, bars = goods.names, {}, {}

mod.on("mods_loaded", function()
  for name in pairs(world.resources) do names[#names + 1], uses[name] = name, {} end
  for what, sum in pairs(world.costs) do
    for name, amount in pairs(sum) do
      local declared = world.buildings[what] or world.units[what]
      table.insert(uses[name], { what = what, amount = amount, declared = declared })
    end
  end
end)

--- How many of a building, of `troop_unit`s of a kind, or of `settle` or `adopt`, its goods would pay for.
---@param me Land
---@param what string
---@param province Province? For a building, which costs more at each level.
---@return integer count
---@return string? lacking The resource that sets that limit.
function goods.suffice_for(me, what, province)
  local count, lacking, sum = math.maxinteger, nil, world.costs[what]
  if not sum then return count end
  local level = province and world.buildings[what] and province.buildings[what] + 1 or 1
  for at = 1, #names do
    local name = names[at]
    local enough = sum[name] and me.stocks[name] // (sum[name] * level)
    if enough and enough < count then count, lacking = enough, name end
  end
  return count, lacking
end

--- Why its goods would not pay for one, as a veto.
---@param me Land
---@param what string
---@param province Province?
---@return string?
function goods.veto(me, what, province)
  if not names[1] then return nil end
  local count, lacking = goods.suffice_for(me, what, province)
  return count == 0 and "a lack of " .. lacking or nil
end

--- The stock that a land would like to have.
---@param me Land
---@param name string
---@return integer
function goods.wanted(me, name)
  local to_spend = 0
  for _, use in ipairs(uses[name]) do
    if not use.declared or research.is_open(me, use.declared) then
      local count = SPENDING_TURNS * me.income / max(1, me:price(use.what))
      local affordable = SPENDING_TURNS * me.income / max(0.01, world.resources[name].worth)
      to_spend = max(to_spend, 3 * use.amount, min(count * use.amount, affordable))
    end
  end
  local left = world.horizon - world.turn
  return floor(to_spend) + (left >= 0 and min(left + 1, RESERVE_TURNS) or RESERVE_TURNS) * max(0, -me.balance[name])
end

--- How much it lacks of that, and how much it can spare. At least one is 0.
---@param me Land
---@param name string
---@return integer lacking
---@return integer spare
function goods.position(me, name)
  local wanted, held = goods.wanted(me, name), me.stocks[name]
  return max(0, wanted - held), max(0, held - floor(SLACK * wanted))
end

--- The gold that goods would be worth to a land.
---@param me Land
---@param sum Goods
---@return number
function goods.gain(me, sum)
  local gold = 0
  for name, amount in pairs(sum) do
    gold = gold + min(amount, (goods.position(me, name))) * WANTED * world.resources[name].worth
  end
  return gold
end

--- The gold that parting with goods would cost it.
---@param me Land
---@param sum Goods
---@return number gold
---@return string? veto If it has not that much.
function goods.loss(me, sum)
  local gold, veto = 0, nil
  for name, amount in pairs(sum) do
    local spare = min(amount, (select(2, goods.position(me, name))))
    gold = gold + (spare * SPARE + (amount - spare) * NEEDED) * world.resources[name].worth
    veto = veto or amount > me.stocks[name] and "it has not that much " .. name or nil
  end
  return gold, veto
end

--- The gold that a province's goods are worth each turn.
---@param province Province
---@param rare number? What to multiply the rare ones by.
---@return number
function goods.of_place(province, rare)
  local gold = 0
  for at = 1, #names do
    local resource = world.resources[names[at]]
    gold = gold + province.yields[names[at]] * resource.worth * (resource.rare and rare or 1)
  end
  return gold
end

--- Whether a land uses more of a resource than it gets, and has run out.
---@param me Land
---@param name string
---@return boolean
function goods.is_short(me, name) return me.stocks[name] < -me.balance[name] end

--- The gold that those of a province's goods are worth each turn which the land has run out of.
---@param me Land
---@param province Province
---@return number
function goods.relief(me, province)
  local gold = 0
  for _, name in ipairs(names) do
    if goods.is_short(me, name) then
      gold = gold + min(province.yields[name], -me.balance[name]) * world.resources[name].worth
    end
  end
  return gold
end

--- Keep the bundled AIs from dealing in goods with some lands. Call it while your mod loads.
---@param bar fun(land: Land, other: Land): string? Gives the reason.
function goods.bar(bar) bars[#bars + 1] = bar end

--- Why two lands may not deal in goods.
---@param land Land
---@param other Land
---@return string?
function goods.barred(land, other)
  for _, bar in ipairs(bars) do
    local reason = bar(land, other)
    if reason then return reason end
  end
end

return goods

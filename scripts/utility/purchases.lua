-- What gold can buy, each with its score and its price. `affects` says what must then be scored again.

local director = require "toolkit.director"
local goods = require "toolkit.goods"
local levy = require "toolkit.levy"
local terrain = require "toolkit.terrain"
local choose_kind = require "choose_kind"
local decisions = require "decisions"
local power = require "power"

local HERE, EVERYWHERE = 0, director.EVERYWHERE
local UNITS_AT_A_TIME = 4
-- Where troops cost upkeep, one purchase may take so many turns of income.
local TURNS_AT_A_TIME = 3
local FOR_MORE_RECRUITS = 260

--- What a turn's purchases share.
---@class Shopping
---@field weights Weights
---@field threats table<Province, integer>
---@field wanted integer Power.
---@field owned table<Building, integer> Labs and barracks in the whole land.
---@field barracks_site Province? Where to build, if the levy and not gold holds its arming back.
---@field is_at_great_war boolean Then gold goes to the war, and not into mines or labs.
---@field is_levy_spent boolean? It can raise no more troops in this turn.
---@field lab_price integer
---@field mine_prices integer[] By level, once asked for.

local function purchase(name, affects, act)
  local count = mod.counter("economy", name)
  return {
    name = name,
    affects = affects,
    act = function(me, place, shopping)
      count()
      act(me, place, shopping)
    end,
  }
end

local function building(name, affects)
  return purchase(name, affects, function(me, province, shopping)
    me:build(province, name)
    shopping.owned[name] = (shopping.owned[name] or 0) + 1
  end)
end

local mine = building("mine", { mine = HERE })

function mine.suggest(me, province, shopping)
  local next_mine = province.buildings.mine + 1
  if next_mine > world.rules.max_mines or shopping.is_at_great_war then return nil end
  local price = shopping.mine_prices[next_mine] or me:price("mine", province)
  shopping.mine_prices[next_mine] = price
  local richness = province.richness * (100 + province.modifiers.income)
  return shopping.weights.build * richness // (400 * next_mine), price
end

local lab = building("lab", { lab = EVERYWHERE })

local function lab_score(shopping) return shopping.weights.research * 6 // 5 - 40 * shopping.owned.lab end

function lab.suggest(_, province, shopping)
  if province.buildings.lab > 0 or shopping.is_at_great_war then return nil end
  return lab_score(shopping), shopping.lab_price
end

local barracks = building("barracks", { barracks = EVERYWHERE, troops = EVERYWHERE })

local function barracks_score(me, shopping)
  local owned = shopping.owned.barracks
  return owned == 0 and 250 or owned == 1 and #me.provinces >= 5 and 60 or nil
end

function barracks.suggest(me, province, shopping)
  local score = barracks_score(me, shopping)
  if province.buildings.barracks > 0 then return nil end
  if province == shopping.barracks_site and shopping.owned.barracks > 0 then score = FOR_MORE_RECRUITS end
  if score then return score, me:price("barracks") end
end

local fort = building("fort", { fort = HERE })

function fort.suggest(me, province, shopping)
  local threat = shopping.threats[province]
  if not threat or province.buildings.fort > 0 then return nil end
  return 40 + math.min(160, threat) + (province == me.capital and 30 or 0), me:price("fort", province)
end

-- A colony is a new place for everything, so it declares no `affects`.
local colony = purchase("colony", nil, function(me, province, shopping)
  me:settle(province)
  shopping.threats = power.threats(me)
  for name in pairs { lab = true, barracks = true } do
    shopping.owned[name] = shopping.owned[name] + province.buildings[name]
  end
end)

function colony.suggest(me, province, shopping)
  local cost = me:price("settle")
  return shopping.weights.expand * (power.richness(province) + 6) * 50 // (math.max(1, cost) * 6), cost
end

--- The most threatened barracks that can raise a unit; the capital's in a tie.
local function recruiting_ground(me, threats)
  local best, to_beat = nil, -1
  for _, own in ipairs(me.provinces) do
    local need = own.buildings.barracks > 0 and 2 * (threats[own] or 0) + (own == me.capital and 1 or 0) or -1
    if need > to_beat and me:levy(own) >= world.rules.troop_unit then best, to_beat = own, need end
  end
  return best
end

--- Where troops cost upkeep the army follows the land's means, and so does the size of a purchase.
local function units_to_buy(me, shopping)
  local rules, units, price = world.rules, UNITS_AT_A_TIME, me:price("recruit")
  if rules.upkeep > 0 then
    local lacking = (shopping.wanted - power.of(me.army)) // power.of(rules.troop_unit)
    units = math.max(units, math.min(math.floor(lacking), TURNS_AT_A_TIME * me.income // math.max(1, price)))
  end
  return price > 0 and math.min(units, me.gold // price) or units
end

local troops = purchase("troops", { troops = EVERYWHERE }, function(me, _, shopping)
  local ground = recruiting_ground(me, shopping.threats)
  local wanted = world.rules.troop_unit * units_to_buy(me, shopping)
  shopping.is_levy_spent = levy.raise(me, wanted, ground, nil, choose_kind) < wanted
end)

function troops.suggest(me, _, shopping)
  local lacking = shopping.wanted - power.of(me.army)
  if lacking <= 0 or shopping.is_levy_spent or me.withheld.armies then return nil end
  local ground = recruiting_ground(me, shopping.threats)
  if not ground or me:forbidden("recruit", ground, world.rules.troop_unit) then return nil end
  return 60 + shopping.weights.attack // 2 + math.min(100, lacking // 2), me:price("recruit")
end

--- Own provinces, the capital first. Unless `why` or a mod cares, only those where something could be bought.
local function building_sites(me, shopping)
  if me.withheld.economy then return {} end
  local gold, capital, first_mine, sites = me.gold, me.capital, me:price("mine"), {}
  local anywhere = me.traced or decisions.build[1]
    or gold >= shopping.lab_price and lab_score(shopping) > 0
    or gold >= me:price("barracks") and barracks_score(me, shopping)
  local most_mines = math.min(world.rules.max_mines, first_mine > 0 and gold // first_mine or math.huge)
  for _, own in ipairs(me.provinces) do
    local is_site = anywhere or own.buildings.mine < most_mines or shopping.threats[own]
      or own == shopping.barracks_site
    if is_site and own.sovereign == me then
      if own == capital then table.insert(sites, 1, own) else sites[#sites + 1] = own end
    end
  end
  return sites
end

--- Mods' motives add to an action's score, and can call for a building that it had no wish for.
local function open_to_motives(action, decision)
  local suggest, name = action.suggest, action ~= colony and action.name or nil
  function action.suggest(me, province, shopping)
    if name and province.buildings[name] >= (name == "mine" and world.rules.max_mines or 1) then return nil end
    local option = { score = suggest(me, province, shopping) or 0 }
    decision:sway(me, option, 1, province, name)
    return option.score, me:price(name or "settle", province), option.terms
  end
end

mod.on("mods_loaded", function()
  if decisions.settle[1] then open_to_motives(colony, decisions.settle) end
  for _, action in ipairs(decisions.build[1] and { mine, lab, barracks, fort } or {}) do
    open_to_motives(action, decisions.build)
  end
  for what, action in pairs { mine = mine, lab = lab, barracks = barracks, fort = fort, settle = colony } do
    function action.lacks_goods(me, province)
      local ban = what == "settle" and me:forbidden("settle", province)
        or what ~= "settle" and me:forbidden("build", province, what)
      return ban or world.costs[what] and goods.veto(me, what, province) or nil
    end
  end
end)

-- The first wins a tie, so this order matters.
return {
  { mine, lab, barracks, fort, places = building_sites },
  { colony, places = function(me) return me.withheld.economy and {} or terrain.frontier(me) end },
  { troops },
}

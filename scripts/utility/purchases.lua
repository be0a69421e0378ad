-- What gold can buy, each with its score and its price. `affects` says what must then be scored again.

local director = require "toolkit.director"
local goods = require "toolkit.goods"
local levy = require "toolkit.levy"
local spending = require "toolkit.spending"
local terrain = require "toolkit.terrain"
local choose_kind = require "choose_kind"
local decisions = require "decisions"
local power = require "power"

local HERE, EVERYWHERE = 0, director.EVERYWHERE
local UNITS_AT_A_TIME = 4
-- Where troops cost upkeep, one purchase may take so many turns of income.
local TURNS_AT_A_TIME = 3
-- Under a levy, further barracks get this score if those that it has would take longer than this to raise its army.
local FOR_MORE_RECRUITS, TURNS_TO_ARM = 260, 3

local purchases = {}

--- What a turn's purchases share.
---@class Shopping
---@field weights Weights
---@field threats table<Province, integer>
---@field wanted integer Power.
---@field labs integer In the whole land.
---@field barracks integer Those in which it can recruit.
---@field barracks_site Province? Where to build, if the levy and not gold holds its arming back.
---@field is_at_great_war boolean Then gold goes to the war, and not into mines or labs.
---@field is_levy_spent boolean? It can raise no more troops in this turn.

local function count_buildings(me, shopping)
  shopping.labs, shopping.barracks = 0, 0
  for _, own in ipairs(me.provinces) do
    shopping.labs = shopping.labs + own.buildings.lab
    if own.sovereign == me then shopping.barracks = shopping.barracks + own.buildings.barracks end
  end
end

---@param me Land
---@param weights Weights
---@return Shopping
function purchases.prepare(me, weights)
  local shopping = {
    weights = weights, threats = power.threats(me), wanted = power.wanted(me, weights),
    is_at_great_war = spending.is_at_great_war(me),
  }
  count_buildings(me, shopping)
  local unit, lacking = world.rules.troop_unit, shopping.wanted - power.of(me.army)
  local units = math.min(lacking / power.of(unit) / TURNS_TO_ARM, me.gold / math.max(1, me:price("recruit")) / 2)
  shopping.barracks_site = units > 0 and levy.site(me, units * unit) or nil
  return shopping
end

--- A score, a price and terms, with mods' motives. Those can call for a purchase that it had no wish for.
local function suggestion(me, score, decision, province, building)
  if not (score or decision[1]) then return nil end
  local option = { score = score or 0 }
  if decision[1] then decision:sway(me, option, 1, province, building) end
  return option.score, me:price(building or "settle", province), option.terms
end

---@param merit fun(me: Land, province: Province, shopping: Shopping): number? Its score, if it is wanted there.
---@return Action
local function building(name, affects, merit)
  local count = mod.counter("economy", name)
  return {
    name = name,
    affects = affects,
    suggest = function(me, province, shopping)
      if province.buildings[name] >= world.buildings[name].most then return nil end
      return suggestion(me, merit(me, province, shopping), decisions.build, province, name)
    end,
    lacks_goods = function(me, province)
      return me:forbidden("build", province, name) or goods.veto(me, name, province)
    end,
    act = function(me, province, shopping)
      count()
      me:build(province, name)
      if affects[name] == EVERYWHERE then count_buildings(me, shopping) end
    end,
  }
end

local mine = building("mine", { mine = HERE }, function(_, province, shopping)
  local richness = province.richness * (100 + province.modifiers.income)
  return not shopping.is_at_great_war and shopping.weights.build * richness // (400 * (province.buildings.mine + 1))
end)

local function lab_score(_, _, shopping)
  return not shopping.is_at_great_war and shopping.weights.research * 6 // 5 - 40 * shopping.labs
end

local function barracks_score(me, province, shopping)
  if shopping.barracks == 0 then return 250 end
  if province and province == shopping.barracks_site then return FOR_MORE_RECRUITS end
  return shopping.barracks == 1 and #me.provinces >= 5 and 60
end

local lab = building("lab", { lab = EVERYWHERE }, lab_score)
local barracks = building("barracks", { barracks = EVERYWHERE, troops = EVERYWHERE }, barracks_score)

local fort = building("fort", { fort = HERE }, function(me, province, shopping)
  local threat = shopping.threats[province]
  return threat and 40 + math.min(160, threat) + (province == me.capital and 30 or 0)
end)

-- A colony is a new place for everything, so it declares no `affects`.
local colony, count_colony = { name = "colony" }, mod.counter("economy", "colony")

function colony.suggest(me, province, shopping)
  local score = shopping.weights.expand * (power.richness(province) + 6) * 50 // (math.max(1, me:price("settle")) * 6)
  return suggestion(me, score, decisions.settle, province)
end

function colony.lacks_goods(me, province) return me:forbidden("settle", province) or goods.veto(me, "settle") end

function colony.act(me, province, shopping)
  count_colony()
  me:settle(province)
  shopping.threats = power.threats(me)
  count_buildings(me, shopping)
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

local troops, count_troops = { name = "troops", affects = { troops = EVERYWHERE } }, mod.counter("economy", "troops")

function troops.act(me, _, shopping)
  count_troops()
  local ground = recruiting_ground(me, shopping.threats)
  local wanted = world.rules.troop_unit * units_to_buy(me, shopping)
  shopping.is_levy_spent = levy.raise(me, wanted, ground, nil, choose_kind) < wanted
end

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
    or gold >= me:price("lab") and (lab_score(me, nil, shopping) or 0) > 0
    or gold >= me:price("barracks") and barracks_score(me, nil, shopping)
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

-- The first wins a tie, so this order matters.
purchases.agenda = {
  { mine, lab, barracks, fort, places = building_sites },
  { colony, places = function(me) return me.withheld.economy and {} or terrain.frontier(me) end },
  { troops },
}

return purchases

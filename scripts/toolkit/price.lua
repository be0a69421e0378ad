-- What provinces, terms and demands are worth to one land, in gold. Terms have this one valuation, whatever offer
-- carries them.

local decisions = require "decisions"
local goods = require "goods"
local promises = require "promises"
local realm = require "realm"
local record = require "record"
local strength = require "strength"
local terrain = require "terrain"
local worth = require "worth"

-- What each adds to a province's price, in shares of its worth.
local CAPITAL, CLAIM, DISPUTED, APART, CUT_OFF = 3, 1, -0.4, -0.5, 0.5
-- Shares of the worth of a whole land: to itself of its freedom, and to an overlord of its service.
local FREEDOM, SERVICE = 1, 0.3
-- The share that counts of what a settlement gives to a friend, and of what it takes from one.
local FRIENDS_GAIN, FRIENDS_LOSS = 0.5, 1
-- Gold that comes with fewer turns left than this can hardly be put to use.
local TIME_TO_SPEND = 30
-- Goods that a land has run out of are worth so many turns of their yield.
local RELIEF = 80
-- In return for its homeland, gold counts only until the treasury holds so many turns of income.
local WELL_OFF = 15
-- Each further province that is sold, and each that the buyer has bought lately, multiplies the price.
local DEARER = 3
-- A buyer of land keeps so many turns of income. It buys from a land that is free to attack it only at such odds.
local RESERVE, SAFE_ODDS = 10, 1.5

local NONE = {}

local max, min = math.max, math.min

local price = {}

local function add(terms, label, value)
  value = math.floor(value + 0.5)
  if value == 0 then return end
  for _, term in ipairs(terms) do
    if term.label == label then
      term.value = term.value + value
      return
    end
  end
  terms[#terms + 1] = { label = label, value = value }
end

local function summed(terms)
  local sum = 0
  for _, term in ipairs(terms) do sum = sum + term.value end
  return sum, terms
end

--- What provinces are worth together, to nobody in particular.
---@param provinces Province[]
---@return number
function price.plain(provinces)
  local sum = 0
  for _, province in ipairs(provinces) do sum = sum + worth.lasting(province) end
  return sum
end

local function to_keep(me, province)
  local terms, plain = {}, worth.lasting(province)
  add(terms, "its worth", plain)
  if realm.is_seat(me, province) then add(terms, "it is the capital", CAPITAL * plain) end
  if me:claims(province) then add(terms, "it is the homeland", CLAIM * plain) end
  return terms
end

local function to_gain(me, province, is_joined)
  local terms, plain, claims = {}, worth.of(province), province.claims
  add(terms, "its worth", plain)
  if me:claims(province) then
    add(terms, "its claim", CLAIM * plain)
  elseif claims[1] then
    add(terms, "another land claims it", DISPUTED * plain)
  end
  if goods.names[1] then add(terms, "it has goods that we lack", RELIEF * goods.relief(me, province)) end
  if not is_joined then add(terms, "it lies apart", APART * plain) end
  return terms
end

--- What a land would give to keep a province of its own, or to gain any other.
---@param me Land
---@param province Province
---@return integer gold
---@return Term[] terms
function price.of(me, province)
  if province.sovereign ~= me then return summed(to_gain(me, province, realm.touches(me, province) > 0)) end
  local terms = to_keep(me, province)
  add(terms, "what it would cut off", CUT_OFF * price.plain(realm.cut_off(province)))
  return summed(terms)
end

--- What it costs a land to become a vassal.
---@param me Land
---@return integer
function price.of_freedom(me) return math.floor(FREEDOM * price.plain(realm.provinces(me))) end

--- What a coin that it is paid now is worth: 1, and less near the game's end.
---@return number
function price.of_a_coin() return min(1, worth.turns_left() / TIME_TO_SPEND) end

--- The most gold that a land would lay out on provinces.
---@param me Land
---@return integer
function price.spare_gold(me) return min(me.gold // 2, max(me.income, me.gold - RESERVE * me.income)) end

---@param terms Offer|table
---@return boolean
function price.has_terms(terms)
  return (terms.gold or terms.vassal or terms.gives or terms.asks or terms.share or (terms.provinces or NONE)[1]) ~= nil
end

--- What terms mean for one land.
---@class Package
---@field lost Province[]
---@field gained Province[]
---@field gold integer What it is paid, less what it pays.
---@field submits boolean?
---@field terms Term[] So far: its vassals, and what befalls its friends.

local function add_for_a_friend(terms, me, other, clause)
  local value = clause.province and worth.lasting(clause.province) or clause.gold or price.of_freedom(clause.giver)
  if clause.giver ~= other and me:relation(clause.giver) ~= "war" then
    add(terms, ("what %s gives up"):format(clause.giver.name), -FRIENDS_LOSS * value)
  elseif clause.taker ~= other then
    add(terms, ("what %s gains"):format(clause.taker.name), FRIENDS_GAIN * value)
  end
end

---@return Package
local function package_of(me, other, clauses)
  local package = { lost = {}, gained = {}, gold = 0, terms = {} }
  for _, clause in ipairs(clauses) do
    local is_given = clause.giver == me
    if not is_given and clause.taker ~= me then
      add_for_a_friend(package.terms, me, other, clause)
    elseif clause.kind == "province" then
      table.insert(is_given and package.lost or package.gained, clause.province)
    elseif clause.kind == "gold" then
      package.gold = package.gold + (is_given and -clause.gold or clause.gold)
    elseif is_given then
      package.submits = true
    else
      add(package.terms, "a vassal", SERVICE * price.of_freedom(clause.giver))
    end
  end
  return package
end

--- Gives the veto, if there is one.
local function add_losses(terms, me, provinces)
  local gone, stranded, veto = {}, {}, nil
  for _, province in ipairs(provinces) do
    add(terms, "losing " .. province.name, -summed(to_keep(me, province)))
    for _, beyond in ipairs(realm.cut_off(province, gone)) do stranded[beyond] = true end
    gone[province] = true
    if realm.is_seat(me, province) then veto = "it will not give up its capital" end
  end
  local cut_off = {}
  for province in pairs(stranded) do cut_off[#cut_off + 1] = not gone[province] and province or nil end
  add(terms, "what would be cut off", -CUT_OFF * price.plain(cut_off))
  return veto or provinces[1] and #provinces >= #realm.provinces(me) and "it would have no land left" or nil
end

--- What the best free province beside its own is worth, or 0.
local function best_free_land(me)
  local best = 0
  for _, free in ipairs(terrain.frontier(me)) do best = max(best, worth.of(free)) end
  return best
end

local function add_gains(terms, me, provinces, earned)
  local joined, free = {}, provinces[1] and best_free_land(me)
  repeat
    local has_grown = false
    for _, province in ipairs(provinces) do
      if not joined[province] and realm.touches(me, province, joined) > 0 then
        joined[province], has_grown = true, true
      end
    end
  until not has_grown
  for _, province in ipairs(provinces) do
    local value = summed(to_gain(me, province, joined[province]))
    add(terms, "gaining " .. province.name, value)
    if free > 0 and not earned[province] and not me:claims(province) then
      local settling_as_much = me:price("settle") * max(1, worth.of(province) / free)
      add(terms, "free land is cheaper", min(0, settling_as_much - value))
    end
  end
end

--- Gives the veto, if there is one. Terms that name no `land` are our own.
local function add_goods(terms, me, other, offered)
  local gained, lost = offered.asks, offered.gives
  if offered.land == other then gained, lost = lost, gained end
  local loss, veto = goods.loss(me, lost or {})
  -- Unrounded, or small lots could be had for nothing. Goods count as the gold that goes the other way.
  local coin = offered.payer == me and 1 or price.of_a_coin()
  if gained then terms[#terms + 1] = { label = "the goods", value = goods.gain(me, gained) * coin } end
  if lost then terms[#terms + 1] = { label = "the goods to give", value = -loss * coin } end
  if veto or me:relation(other) == "war" then return veto end
  return goods.barred(me, other) or lost and promises.hostility(me, other)
end

--- What keeps a rich land from buying up its neighbours. A swap counts too, or poor provinces could be traded up.
local function add_sale(terms, me, other, package, earned)
  local sold, dearest, is_homeland = 0, 0, package.submits and not earned[me]
  for _, province in ipairs(package.lost) do
    if not earned[province] then
      sold, dearest = sold + 1, max(dearest, (price.of(me, province)))
      is_homeland = is_homeland or me:claims(province)
    end
  end
  local factor = 1
  for _ = 1, sold > 0 and min(15, record.times("bought", other) + sold - 1) or 0 do factor = factor * DEARER end
  add(terms, other.name .. " buys too much land", -dearest * (factor - 1))
  local needless = is_homeland and package.gold - max(0, WELL_OFF * me.income - me.gold) or 0
  if needless > 0 then add(terms, "gold that it has no need of", -needless * price.of_a_coin()) end
  return sold > 0 or is_homeland
end

local function is_besieged(province)
  local holder = province.owner
  if holder ~= province.sovereign then return true end
  for _, beside in ipairs(holder.enemies[1] and province.borders or NONE) do
    if beside.owner and holder:relation(beside.owner) == "war" and beside.army > province.army then return true end
  end
  return false
end

--- Why it would give nothing for those provinces.
local function danger_of_buying(me, other, package, earned)
  local bought = nil
  for _, province in ipairs(package.gained) do
    if not earned[province] then
      if me:relation(other) ~= "war" and is_besieged(province) then return province.name .. " is about to fall" end
      bought = province
    end
  end
  if not bought then return nil end
  if -package.gold > price.spare_gold(me) then return "it cannot spare that much gold" end
  local relation, turns = me:relation(other), strength.IN_A_CRISIS
  local is_exposed = (relation == "neutral" or relation == "war")
    and strength.free(me, other, turns) < SAFE_ODDS * strength.free(other, me, turns)
  return is_exposed and other.name .. " could take it back" or nil
end

--- What an offer's terms give a land, less what they take.
---@param me Land
---@param other Land
---@param offered Offer|table Without a `payer`, the other land pays, as in `me:offer`.
---@param earned table<Province|Land, true>? The provinces that a war has won or lost, and the lands that it has
--- subdued. Whatever else changes hands is bought and sold.
---@return integer gold
---@return Term[] terms
---@return string? veto Why no price would do.
---@return boolean? is_sale Whether it gives up land or freedom that it has not lost in a war.
function price.of_terms(me, other, offered, earned)
  if not price.has_terms(offered) then return 0, {} end
  local clauses = offered.clauses or me:clauses(other, offered)
  local package = package_of(me, other, clauses)
  local terms, gold = package.terms, package.gold
  earned = earned or NONE
  local veto = add_losses(terms, me, package.lost)
  add_gains(terms, me, package.gained, earned)
  add(terms, gold < 0 and "the gold to pay" or "the gold", gold < 0 and gold or gold * price.of_a_coin())
  if package.submits then add(terms, "its freedom", -price.of_freedom(me)) end
  if offered.gives or offered.asks then veto = add_goods(terms, me, other, offered) or veto end
  local is_sale = add_sale(terms, me, other, package, earned)
  -- A mod's motive that rules out a deal rules out a sale by any other name.
  if is_sale and not decisions.shared.deal:allows(me, other) then veto = "its land is not for sale" end
  veto = veto or not offered.share and -gold > me.gold and "it has not that much gold"
    or (is_sale or gold < 0) and danger_of_buying(me, other, package, earned) or nil
  return summed(terms), terms, veto, is_sale
end

--- What it would cost a land to meet an ultimatum.
---@param me Land
---@param demand Ultimatum|table
---@return integer gold
---@return Term[] terms
function price.of_demand(me, demand)
  if demand.kind == "cede_province" then return price.of(me, demand.province) end
  local terms = {}
  if demand.kind == "pay_gold" then
    add(terms, "the gold", demand.gold - (demand.paid or 0))
  elseif demand.kind == "pay_goods" then
    add(terms, "the goods", (goods.loss(me, demand.goods)))
  elseif demand.kind == "reduce_army" then
    local excess = math.max(0, demand.province.army - demand.troops)
    add(terms, "the troops", excess * me:price("recruit") / world.rules.troop_unit)
    add(terms, "lying open to attack", price.of_freedom(me) * excess / math.max(1, me.army) / 2)
  else
    add(terms, "its freedom", price.of_freedom(me))
  end
  return summed(terms)
end

return price

-- What provinces, terms and demands are worth to one land, in gold.

local goods = require "goods"
local realm = require "realm"
local worth = require "worth"

-- What each adds to a province's price, in shares of its worth.
local CAPITAL, CLAIM, DISPUTED, APART, CUT_OFF = 3, 1, -0.4, -0.5, 0.5
-- Shares of the worth of a whole land: to itself of its freedom, and to an overlord of its service.
local FREEDOM, SERVICE = 1, 0.3
-- Gold that comes with fewer turns left than this can hardly be put to use.
local TIME_TO_SPEND = 30

-- Goods that a land has run out of are worth so many turns of their yield.
local RELIEF = 80

local price = {}

local function add(terms, label, value)
  value = math.floor(value + 0.5)
  if value ~= 0 then terms[#terms + 1] = { label = label, value = value } end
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
function price.of_a_coin() return math.min(1, worth.turns_left() / TIME_TO_SPEND) end

---@param terms Offer|table
---@return boolean
function price.has_terms(terms)
  return (terms.gold or terms.vassal or terms.gives or terms.asks or terms.provinces and terms.provinces[1]) ~= nil
end

--- Gives the veto, if there is one.
local function add_losses(terms, me, provinces)
  local gone, stranded, count, veto = {}, {}, 0, nil
  for _, province in ipairs(provinces) do
    if province.sovereign == me then
      add(terms, "losing " .. province.name, -summed(to_keep(me, province)))
      for _, beyond in ipairs(realm.cut_off(province, gone)) do stranded[beyond] = true end
      gone[province], count = true, count + 1
      if realm.is_seat(me, province) then veto = "it will not give up its capital" end
    end
  end
  local cut_off = {}
  for province in pairs(stranded) do cut_off[#cut_off + 1] = not gone[province] and province or nil end
  add(terms, "what would be cut off", -CUT_OFF * price.plain(cut_off))
  return veto or count > 0 and count >= #realm.provinces(me) and "it would have no land left" or nil
end

local function add_gains(terms, me, provinces)
  local joined = {}
  repeat
    local has_grown = false
    for _, province in ipairs(provinces) do
      if province.sovereign ~= me and not joined[province] and realm.touches(me, province, joined) > 0 then
        joined[province], has_grown = true, true
      end
    end
  until not has_grown
  for _, province in ipairs(provinces) do
    if province.sovereign ~= me then
      add(terms, "gaining " .. province.name, (summed(to_gain(me, province, joined[province]))))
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
  return veto or offered.kind ~= "peace" and goods.barred(me, other) or nil
end

--- What an offer's terms give a land, less what they take.
---@param me Land
---@param other Land
---@param offered Offer|table Without a `payer`, the other land pays, as in `me:offer`.
---@return integer gold
---@return Term[] terms
---@return string? veto Why no price would do.
function price.of_terms(me, other, offered)
  local terms, provinces, gold = {}, offered.provinces or {}, offered.gold or 0
  local veto = add_losses(terms, me, provinces)
  add_gains(terms, me, provinces)
  if offered.payer == me then
    add(terms, "the gold to pay", -gold)
    veto = veto or gold > me.gold and "it has not that much gold" or nil
  else
    add(terms, "the gold", gold * price.of_a_coin())
  end
  if offered.gives or offered.asks then veto = add_goods(terms, me, other, offered) or veto end
  if offered.vassal == me then add(terms, "its freedom", -price.of_freedom(me)) end
  if offered.vassal == other then add(terms, "a vassal", SERVICE * price.of_freedom(other)) end
  return summed(terms), terms, veto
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

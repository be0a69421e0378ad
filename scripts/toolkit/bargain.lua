-- Answering an offer with its terms: yes, or no with a reason and, if some price would do, that price.
-- A counter-offer is never countered, so every exchange ends.

local choose = require "choose"
local peace = require "peace"
local price = require "price"
local record = require "record"
local threat = require "threat"

-- So many points are worth a turn of a land's income.
local POINTS_A_TURN = 5
-- The most turns of its income that a land pays for a treaty that it asked for. It pays nothing for any other.
local MOST_FOR_A_TREATY = 3
-- A counter-offer asks this much more than would just do.
local MARGIN = 1.1
-- A land with so many turns of income in its treasury sells none of its homeland.
local WELL_OFF = 15
-- Each province that a land has bought lately multiplies what it is asked for the next.
local DEARER = 3
-- A buyer of land keeps so many turns of income. It buys from a land that is free to attack it only at such odds.
local RESERVE, SAFE_ODDS = 10, 1.5

local bargain = {}

--- A score in points as gold: 10 is a leaning, and 50 a good reason.
---@param me Land
---@param points number
---@return number
function bargain.value(me, points) return points * math.max(1, me.income) / POINTS_A_TURN end

--- Show the verdict in `why`, and give it.
local function settle(me, offer, option, agreed, reason)
  local other, kind, which = offer.land, offer.kind, offer.enemy and { enemy = offer.enemy }
  option.label, option.other = ("accept %s"):format(kind == "join_war" and "the call" or "the " .. kind), other
  choose.show(me, "weighs an offer from", option, agreed)
  if agreed then return (me:accept(other, kind, which, reason)) end
  me:refuse(other, kind, which, option.veto or reason)
  return false
end

local function can(me, order, offer)
  return me:can(order, offer.land, offer.kind, offer.enemy and { enemy = offer.enemy })
end

local function may_counter(offer)
  return not offer.is_counter and offer.kind ~= "join_war" and offer.kind ~= "submission"
end

local function spare_gold(me) return math.min(me.gold // 2, math.max(me.income, me.gold - RESERVE * me.income)) end

local function danger_of_buying(me, seller)
  local is_exposed = me:relation(seller) == "neutral"
    and threat.force(me, seller) < SAFE_ODDS * threat.force(seller, me)
  return is_exposed and seller.name .. " could take it back" or nil
end

--- `price.of_terms`, with what keeps a rich land from buying up its neighbours, or a strong one from fleecing them.
local function appraise(me, other, offered)
  local gain, terms, veto = price.of_terms(me, other, offered)
  local sold, dearest, is_homeland, is_buying = 0, 0, false, false
  for _, province in ipairs(offered.provinces or {}) do
    local is_mine = province.sovereign == me
    sold = sold + (is_mine and 1 or -1)
    if is_mine then
      dearest, is_homeland = math.max(dearest, (price.of(me, province))), is_homeland or me:claims(province)
    else
      is_buying = true
    end
  end
  if is_buying and offered.payer == me then
    veto = veto or offered.gold > spare_gold(me) and "it cannot spare that much gold" or danger_of_buying(me, other)
  end
  -- Swaps count too, or poor provinces could be traded up for rich ones without end.
  local factor = 1
  for _ = 1, math.min(15, record.times("bought", other) + math.max(0, sold - 1)) do factor = factor * DEARER end
  local premium = dearest * (factor - 1)
  if premium > 0 then terms[#terms + 1] = { label = other.name .. " buys too much land", value = -premium } end
  local has_enough = sold > 0 and is_homeland and me.gold >= WELL_OFF * me.income
  return gain - premium, terms, veto or has_enough and "it has no need to sell its homeland" or nil
end

--- The same offer, with the gold that would make it worth signing.
local function counter(me, offer, value)
  local other, terms = offer.land, { provinces = offer.provinces[1] and offer.provinces }
  terms.gives, terms.asks = offer.asks, offer.gives
  local gain, _, veto = appraise(me, other, terms)
  if veto or offer.kind == "deal" and not price.has_terms(terms) then return end
  local short = -gain - math.min(0, value)
  if short < 0 then
    terms.gold, terms.payer = math.min(spare_gold(me), math.floor(-short / MARGIN)), me
  elseif offer.kind == "deal" and not (terms.gives or terms.provinces) then
    -- It does not want the goods, and does not ask to be paid for taking them.
    return
  elseif short > 0 or value <= 0 then
    local asked = math.max(MARGIN * short + 1, other.income / 2) / price.of_a_coin()
    -- An offer of nothing but a treaty is not worth the haggling if no land would pay that for one.
    local most = price.has_terms(offer) and other.gold or math.min(other.gold, MOST_FOR_A_TREATY * other.income)
    if asked > most then return end
    terms.gold, terms.payer = math.floor(asked), other
  end
  if terms.payer == me and select(3, appraise(me, other, terms)) then return end
  if terms.gold == 0 then terms.gold, terms.payer = nil, nil end
  me:offer(other, offer.kind, terms, "that is its price")
end

--- Answer any offer but one of peace.
---@param me Land
---@param offer Offer
---@param value number What it is worth in gold without its terms: 0 for a deal, `-math.huge` if no price would do.
---@param reason string? Why it would accept or refuse it without terms.
---@return boolean accepted
function bargain.answer(me, offer, value, reason)
  if not can(me, "refuse", offer) then return false end
  local gain, terms, veto = appraise(me, offer.land, offer)
  local is_barred, counted = value == -math.huge, value
  if value > 0 and gain < 0 then
    -- Or a land could live by selling its friendship.
    counted = math.min(value, offer.is_counter and not offer.provinces[1] and MOST_FOR_A_TREATY * me.income or 0)
  end
  if counted ~= 0 and not is_barred then table.insert(terms, 1, { label = reason or "its worth", value = counted }) end
  local option = choose.summed { terms = terms }
  option.veto = is_barred and (reason or "no price would do") or veto or select(2, can(me, "accept", offer))
  local agreed = option.score > 0 and not option.veto
  if agreed and value <= 0 then
    reason = "the terms are good"
  elseif not agreed and (gain < 0 or value > 0) then
    reason = "the terms ask too much"
  end
  reason = reason or agreed and "it stands to gain" or "it gains nothing"
  if settle(me, offer, option, agreed, reason) then return true end
  if not is_barred and may_counter(offer) then counter(me, offer, value) end
  return false
end

--- Answer an offer of peace. If only the terms are wrong, it offers those that the war has earned.
---@param me Land
---@param offer Offer
---@param wish number The gold that it would give to end the war now. Below 0 if it would rather fight on.
---@param reason string? Why it wishes that.
---@return boolean accepted
function bargain.answer_peace(me, offer, wish, reason)
  if not can(me, "refuse", offer) then return false end
  local enemy, is_barred = offer.land, wish == -math.huge
  local surplus, terms, veto = peace.weigh(me, enemy, offer)
  if wish ~= 0 and not is_barred then terms[#terms + 1] = { label = reason or "its wish for peace", value = wish } end
  local option = choose.summed { terms = terms }
  option.veto = is_barred and (reason or "it means to fight on") or veto or select(2, can(me, "accept", offer))
  local agreed = option.score >= 0 and not option.veto
  if agreed and offer.provinces[1] and offer.provinces[1].sovereign == enemy then
    -- Its own troubles may have moved it, but beside the terms they would read backwards.
    reason = me.name .. " is content with its gains"
  elseif agreed then
    reason = wish > 0 and reason or "the terms are fair"
  else
    reason = wish < 0 and (reason or "it means to fight on") or surplus < 0 and "the war has earned it better terms"
  end
  if settle(me, offer, option, agreed, reason or nil) then return true end
  local earned = wish >= 0 and may_counter(offer) and peace.terms(me, enemy)
  if earned and not select(3, peace.weigh(me, enemy, earned)) then
    me:offer(enemy, "peace", earned, "these terms are fair")
  end
  return false
end

--- Answer every offer of the kind `deal`.
---@param me Land
function bargain.answer_deals(me)
  for _, offer in ipairs(me.offers) do
    if offer.kind == "deal" then bargain.answer(me, offer, 0) end
  end
end

return bargain

-- Answering an offer with its terms: yes, or no with a reason and, if some price would do, that price.
-- A counter-offer is never countered, so every exchange ends.

local choose = require "choose"
local decisions = require "decisions"
local peace = require "peace"
local price = require "price"

-- So many points are worth a turn of a land's income.
local POINTS_A_TURN = 5
-- The most turns of its income that a land pays for a treaty that it asked for. It pays nothing for any other.
local MOST_FOR_A_TREATY = 3
-- A counter-offer asks this much more than would just do.
local MARGIN = 1.1
-- No price makes up for motives that sum to so few points.
local NOT_FOR_SALE = -decisions.SETTLED

local IN_GOLD = "its motives, at 5 points to a turn of income"

local bargain = {}

--- A score in points as gold: 10 is a leaning, and 50 a good reason. From -150 down, no gold makes up for it.
---@param me Land
---@param points number
---@return number
function bargain.value(me, points)
  return points <= NOT_FOR_SALE and -math.huge or points * math.max(1, me.income) / POINTS_A_TURN
end

--- Show the verdict in `why`, and give it.
local function settle(me, offer, option, agreed, reason)
  local other, kind, which = offer.land, offer.kind, offer.enemy and { enemy = offer.enemy }
  option.label, option.other = ("accept the %s, in gold"):format(kind == "join_war" and "call" or kind), other
  -- With no terms and no veto there is nothing to add to the AI's own reckoning.
  if option.veto or kind == "peace" or price.has_terms(offer) then
    choose.show(me, "weighs an offer from", option, agreed)
  end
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

--- The same terms with the gold that would make them worth signing, if any would, and whether it sells land by them.
local function asking_price(me, offer, value)
  local other, terms = offer.land, { provinces = offer.provinces[1] and offer.provinces }
  terms.gives, terms.asks = offer.asks, offer.gives
  local gain, _, veto, is_sale = price.of_terms(me, other, terms)
  if veto or offer.kind == "deal" and not price.has_terms(terms) then return nil end
  local short = -gain - math.min(0, value)
  if short < 0 then
    terms.gold, terms.payer = math.min(price.spare_gold(me), math.floor(-short / MARGIN)), me
  elseif offer.kind == "deal" and not (terms.gives or terms.provinces) then
    -- It does not want the goods, and does not ask to be paid for taking them.
    return nil
  elseif short > 0 or value <= 0 then
    local asked = math.max(MARGIN * short + 1, other.income / 2) / price.of_a_coin()
    -- An offer of nothing but a treaty is not worth the haggling if no land would pay that for one.
    local most = price.has_terms(offer) and other.gold or math.min(other.gold, MOST_FOR_A_TREATY * other.income)
    if asked > most then return nil end
    terms.gold, terms.payer = math.floor(asked), other
  end
  if terms.gold == 0 then terms.gold, terms.payer = nil, nil end
  gain, _, veto = price.of_terms(me, other, terms)
  return not veto and gain >= 0 and terms or nil, is_sale
end

--- Answer any offer but one of peace.
---@param me Land
---@param offer Offer
---@param value number What it is worth in gold without its terms: 0 for a deal, `-math.huge` if no price would do.
---@param reason string? Why it would accept or refuse it without terms.
---@return boolean accepted
function bargain.answer(me, offer, value, reason)
  if not can(me, "refuse", offer) then return false end
  local gain, terms, veto, is_sale = price.of_terms(me, offer.land, offer)
  local is_barred, counted = value == -math.huge, value
  if value > 0 and gain < 0 then
    -- Or a land could live by selling its friendship.
    counted = math.min(value, offer.is_counter and not offer.provinces[1] and MOST_FOR_A_TREATY * me.income or 0)
  end
  if counted ~= 0 and not is_barred then table.insert(terms, 1, { label = IN_GOLD, value = counted }) end
  local option = choose.summed { terms = terms }
  option.veto = is_barred and (reason or "no price would do") or veto
    or option.score > 0 and select(2, can(me, "accept", offer)) or nil
  local agreed = option.score > 0 and not option.veto
  if agreed and value <= 0 then
    reason = "the terms are good"
  elseif not agreed and (gain < 0 or value > 0) then
    reason = "the terms ask too much"
  end
  reason = reason or agreed and "it stands to gain" or "it gains nothing"
  -- Whoever asks to be paid for a treaty gets no second chance to have it.
  local is_open = not agreed and not is_barred and may_counter(offer) and (gain >= 0 or offer.kind == "deal")
  local counter, would_sell
  if is_open then counter, would_sell = asking_price(me, offer, value) end
  -- A price for its land is only named. An offer would bind it while the buyer went round the other sellers.
  if is_sale and not agreed and not is_barred and offer.kind == "deal" then
    reason = counter and counter.payer == offer.land and ("it would take %s gold"):format(choose.figure(counter.gold))
      or "its land is not for sale"
  end
  if settle(me, offer, option, agreed, reason) then return true end
  if counter and not would_sell then me:offer(offer.land, offer.kind, counter, "that is its price") end
  return false
end

--- Offer the settlement that the war has earned, unless the land could not itself agree to it.
---@param me Land
---@param enemy Land
---@param reason string?
---@param share number? As for `peace.terms`.
---@return boolean offered
function bargain.offer_peace(me, enemy, reason, share)
  local terms = peace.terms(me, enemy, share)
  local veto = peace.objection(me, enemy, terms) or select(2, me:can("offer", enemy, "peace", terms))
  if veto then me:note("makes no offer of peace to", enemy, { because = veto }) end
  return not veto and (me:offer(enemy, "peace", terms, reason))
end

local function gains_land(me, offer)
  for _, clause in ipairs(offer.clauses) do
    if clause.taker == me and clause.province then return true end
  end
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
  if wish ~= 0 and not is_barred then terms[#terms + 1] = { label = IN_GOLD, value = wish } end
  local option = choose.summed { terms = terms }
  option.veto = is_barred and (reason or "it means to fight on") or veto
    or option.score >= 0 and select(2, can(me, "accept", offer)) or nil
  local agreed = option.score >= 0 and not option.veto
  if agreed and gains_land(me, offer) then
    -- Its own troubles may have moved it, but beside the terms they would read backwards.
    reason = me.name .. " is content with its gains"
  elseif agreed then
    reason = wish > 0 and reason or "the terms are fair"
  else
    reason = wish < 0 and (reason or "it means to fight on") or surplus < 0 and "the war has earned it better terms"
  end
  if settle(me, offer, option, agreed, reason or nil) then return true end
  if wish >= 0 and may_counter(offer) then bargain.offer_peace(me, enemy, "these terms are fair") end
  return false
end

--- Answer every offer of the kind `deal`.
---@param me Land
---@param decision Decision? Whose motives count. Default: those for `deal` that were added for every AI.
function bargain.answer_deals(me, decision)
  decision = decision or decisions.shared.deal
  for _, offer in ipairs(me.offers) do
    if offer.kind == "deal" then
      local wish = { label = "deal with " .. offer.land.name, other = offer.land, score = 0, terms = {} }
      if decision[1] and decision:sway(me, wish, 1, offer.land, offer) ~= 0 then
        choose.show(me, "weighs, terms aside, an offer from", wish, wish.score > 0)
      end
      bargain.answer(me, offer, bargain.value(me, wish.score))
    end
  end
end

return bargain

-- Answers to offers and ultimatums. Its motives say whether it wants the thing; the toolkit prices the terms.

local bargain = require "toolkit.bargain"
local threat = require "toolkit.threat"
local judgement = require "judgement"
local reasons = require "reasons"
local settings = require "settings"
local weighing = require "weighing"

-- Offers of any other kind are a mod's own.
local ANSWERED = { peace = true, pact = true, alliance = true, join_war = true, submission = true, deal = true }
-- No gold buys a treaty that scores this or less.
local AT_NO_PRICE = -150
-- The share of its wish for peace for which it takes worse terms than the war has earned, once it has asked for those.
local CONCESSION = 0.1

local count, is_worth_it = weighing.count, weighing.is_worth_it

local answers = {}

--- Whether it has accepted.
local function haggle(me, offer, score, reason)
  local value = bargain.value(me, score)
  if offer.kind ~= "peace" then
    return bargain.answer(me, offer, score > AT_NO_PRICE and value or -math.huge, reason)
  end
  local wish = score <= 0 and value - 1 or offer.is_counter and value * CONCESSION or 1
  return bargain.answer_peace(me, offer, wish, reason)
end

local function answer_offer(me, weights, offer)
  local kind, other, matter = offer.kind, offer.land, offer.enemy or offer
  local which, haggles = offer.enemy and { enemy = offer.enemy }, judgement.haggles()
  -- An earlier answer may have overtaken this offer.
  if not ANSWERED[kind] or not me:can(haggles and "refuse" or "accept", other, kind, which) then return end
  local option = weighing.option(me, (haggles and "welcome " or "accept ") .. kind, kind, other, weights, matter)
  local agrees = is_worth_it(me, haggles and "weighs, terms aside, an offer from" or "weighs an offer from", option)
  local reason = reasons[agrees and "why" or "why_not"](me, kind, other, weights, matter)
  if haggles then
    agrees = haggle(me, offer, option.score, reason)
  else
    me[agrees and "accept" or "refuse"](me, other, kind, which, reason)
  end
  count[agrees and "accept " .. kind or "refuse"]()
end

local function answer_ultimatum(me, weights, demand)
  local other = demand.land
  local option = weighing.option(me, "comply", "comply", other, weights, demand)
  option.veto = select(3, threat.weigh(me, demand))
    or select(2, me:can("comply", other)) or nil
  if is_worth_it(me, "weighs an ultimatum from", option) then
    count.comply()
    me:comply(other, reasons.why(me, "comply", other, weights, demand))
  else
    count.defy()
    me:refuse(other, "ultimatum", nil, option.veto or reasons.why_not(me, "comply", other, weights, demand))
  end
end

function answers.turn(me, weights)
  for _, offer in ipairs(me.offers) do
    judgement.forget()
    answer_offer(me, weights, offer)
  end
  for _, demand in ipairs(me.ultimatums) do
    -- On the last turn: things may yet change, and an answer can be given only once.
    if demand.deadline == world.turn and me:can("refuse", demand.land, "ultimatum") then
      judgement.forget()
      answer_ultimatum(me, weights, demand)
    end
  end
end

return answers

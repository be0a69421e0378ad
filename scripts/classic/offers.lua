-- Offers that do not wait for the tables: those with terms, those about to lapse, and submissions.

local difficulties = require "difficulties"
local bargain = require "toolkit.bargain"
local price = require "toolkit.price"
local peacemaking = require "peacemaking"

local world = world
local OFFER_TURNS = world.rules.offer_turns

local plays = world.ai("classic").plays

local offers = {}

local RELUCTANCE = { pact = "it sees no need for a pact", alliance = "it sees no need for an alliance" }

--- What the offer is worth without its terms. A treaty that the dice have not granted must be paid for.
local function bare_value(me, offer)
  if offer.kind == "submission" then return price.of_freedom(offer.land) end
  if offer.kind == "deal" then return 0 end
  if me.memory.target == offer.land then return -math.huge, "it has other plans" end
  return -difficulties.level.prices[offer.kind] * math.max(1, me.income), RELUCTANCE[offer.kind]
end

local function review(me, offer)
  local kind, sender = offer.kind, offer.land
  if kind == "peace" then
    if me:relation(sender) == "war" then peacemaking.review(me, offer) end
  elseif price.has_terms(offer) then
    if RELUCTANCE[kind] or kind == "deal" or kind == "submission" then
      bargain.answer(me, offer, bare_value(me, offer))
    end
  elseif RELUCTANCE[kind] and offer.deadline == world.turn then
    -- Another classic land would pay no price, so it is named none.
    if plays(sender) then return me:refuse(sender, kind, nil, RELUCTANCE[kind]) end
    bargain.answer(me, offer, bare_value(me, offer))
  end
end

--- A vassal costs nothing, so its offer waits for no roll: only for an audience, or for its last turn.
local function accept_submissions(me, is_audience)
  for _, offer in ipairs(me.offers) do
    if offer.kind == "submission" and (is_audience or offer.deadline == world.turn) then
      me:accept(offer.land, "submission")
    end
  end
end

local function stands(me, offer)
  for _, each in ipairs(me.offers) do
    if each.id == offer.id then return true end
  end
end

function offers.turn(me)
  if me.offers[1] then
    local received = me.offers
    for _, offer in ipairs(received) do
      -- One answer may overtake another offer.
      if me.offers == received or stands(me, offer) then review(me, offer) end
    end
  end
  local every = difficulties.level.every.audience
  if world.turn % every == 0 or OFFER_TURNS < every then accept_submissions(me, world.turn % every == 0) end
end

return offers

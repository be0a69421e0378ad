-- Answers to offers. Its motives say whether it wants the thing, and the toolkit prices the terms.

local bargain = require "toolkit.bargain"
local judgement = require "diplomacy.judgement"
local make_peace = require "diplomacy.make_peace"
local mind = require "diplomacy.mind"
local sign_treaties = require "diplomacy.sign_treaties"
local take_sides = require "diplomacy.take_sides"

-- The share of its wish for peace for which it takes worse terms than the war has earned, once it has asked for those.
local CONCESSION = 0.1

local might, motive = judgement.might, mind.motive

local answer_offers = {}

local SUBMISSION = mind.deed("submission", "be the overlord of", {
  motive("a vassal pays tribute", function() return 100 end),
  motive("the other's enemies", function(me, other)
    return -math.max(0, judgement.lead(judgement.total_might(other.enemies, me), might(me) + might(other)))
  end),
})

-- A deal is nothing but its terms, unless a mod has motives about it.
local DEAL = mind.deed("deal", "strike a deal with", {})

-- Offers of any other kind are a mod's own.
local DEEDS = {
  peace = make_peace.PEACE, pact = sign_treaties.PACT, alliance = sign_treaties.ALLIANCE, join_war = take_sides.JOIN,
  submission = SUBMISSION, deal = DEAL,
}

local count_refusal = mind.counter("refuse")

--- Whether it has accepted.
local function haggle(me, offer, score, reason)
  if offer.kind ~= "peace" then return bargain.answer(me, offer, bargain.value(me, score), reason) end
  -- However keen it is to fight on, terms can be good enough.
  local value = score * bargain.value(me, 1)
  local wish = score <= 0 and value - 1 or offer.is_counter and value * CONCESSION or 1
  return bargain.answer_peace(me, offer, wish, reason)
end

---@param me Land
function answer_offers.turn(me)
  for _, offer in ipairs(me.offers) do
    local deed = DEEDS[offer.kind]
    -- An earlier answer may have overtaken this offer.
    if deed and me:can("refuse", offer.land, offer.kind, offer.enemy and { enemy = offer.enemy }) then
      local choice = deed:weigh(me, offer.land, offer.enemy or offer)
      local is_welcome = mind.is_worth_it(choice, "weighs, terms aside, an offer from")
      local reason = is_welcome and choice:reason() or choice:objection()
      if haggle(me, offer, choice.score, reason) then choice:commit() else count_refusal() end
      judgement.forget()
    end
  end
end

return answer_offers

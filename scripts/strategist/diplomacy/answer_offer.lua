-- Answering an offer by the motives for its deed. Under the rule `deals` its terms count too, and may buy a yes.

local bargain = require "toolkit.bargain"
local motives = require "diplomacy.motives"

-- No price makes up for a sum of motives as low as this.
local NOT_FOR_SALE = -150

---@param me Land
---@param offer Offer
---@param deed Deed|false False if such deeds are switched off.
---@param matter any
return function(me, offer, deed, matter)
  local agreed, reason, score = false, nil, NOT_FOR_SALE
  if deed then agreed, reason, score = motives.decide(me, deed, offer.land, matter) end
  if world.rules.deals > 0 then
    bargain.answer(me, offer, score > NOT_FOR_SALE and bargain.value(me, score) or -math.huge, reason)
  else
    me[agreed and "accept" or "refuse"](me, offer.land, offer.kind, offer.enemy and { enemy = offer.enemy }, reason)
  end
end

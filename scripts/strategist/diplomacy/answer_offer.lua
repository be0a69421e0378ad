-- Answering an offer by the motives for its deed. Its terms count too, and may buy a yes.

local bargain = require "toolkit.bargain"

-- No price makes up for a sum of motives as low as this.
local NOT_FOR_SALE = -150

---@param me Land
---@param offer Offer
---@param deed Deed|false False if such deeds are switched off.
---@param matter any
return function(me, offer, deed, matter)
  local reason, score = nil, NOT_FOR_SALE
  if deed then reason, score = select(2, deed:decide(me, offer.land, matter)) end
  bargain.answer(me, offer, score > NOT_FOR_SALE and bargain.value(me, score) or -math.huge, reason)
end

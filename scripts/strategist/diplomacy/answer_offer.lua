-- Answering an offer by the motives for its deed. Its terms count too, and may buy a yes.

local bargain = require "toolkit.bargain"

---@param me Land
---@param offer Offer
---@param deed Deed|false False if such deeds are switched off.
---@param matter any
return function(me, offer, deed, matter)
  local reason, score = nil, -math.huge
  if deed then reason, score = select(2, deed:decide(me, offer.land, matter)) end
  bargain.answer(me, offer, bargain.value(me, score), reason)
end

-- Sell a weaker neighbour a province for all that it will pay. Then take it back, while its treasury is empty.

local price = require "toolkit.price"
local bullying = require "bullying"
local cheating = require "cheating"

local REASON = "sell and seize"

local function sell(me, other, province)
  local gold = math.min(other.gold, price.of(other, province) - 1)
  -- For less, the sale is not worth the war.
  if gold >= price.of(other, province) / 2 then
    me:offer(other, "deal", { provinces = { province }, gold = gold, payer = other }, REASON)
  end
end

cheating.trick("sell_and_seize", {
  description = "Sells a province, and takes it back by force",
  turn = function(me, wares)
    for _, offer in ipairs(me.offers) do
      if offer.kind == "deal" and offer.payer == offer.land then me:accept(offer.land, "deal", nil, REASON) end
    end
    for _, other in ipairs(me.neighbours) do
      local is_prey = me:relation(other) == "neutral" and not me.enemies[1] and bullying.odds(me, other) > 1
      if is_prey and wares[other] and wares[other].sovereign == other then
        if me:declare_war(other, REASON) then bullying.storm(me, other, REASON) end
        wares[other] = nil
      elseif is_prey and me:can("offer", other, "deal", { gold = 1 }) then
        local ours = bullying.prizes(other, me)
        wares[other] = ours[#ours]
        if wares[other] then sell(me, other, wares[other]) end
      end
    end
  end,
})

-- A land that asks for a treaty wants it. So answer each such offer with a price, and sign for nothing
-- only if that is refused.

local cheating = require "cheating"

local settings = mod.settings { selling_friendship = { income_turns = 3 } }.selling_friendship

local REASON = "friendship has a price"

cheating.trick("selling_friendship", {
  description = "Answers each offer of a treaty with a price",
  turn = function(me)
    for _, offer in ipairs(me.offers) do
      local other, kind = offer.land, offer.kind
      local is_for_sale = kind == "pact" or kind == "alliance" or world.treaties[kind]
      local gold = math.min(other.gold, settings.income_turns * other.income) * 9 // 10
      if is_for_sale and not offer.is_counter and gold > 0 and me:refuse(other, kind, nil, REASON) then
        me:offer(other, kind, { gold = gold, payer = other }, REASON)
      end
    end
  end,
})

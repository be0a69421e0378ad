-- Gold is no part of the score, and provinces are. So bid low for the neighbours' land, and pay any price that
-- they then name, if there is gold to spare. Near the end all gold is to spare.

local bullying = require "bullying"
local cheating = require "cheating"

local REASON = "buying land"
local LAST_TURNS = 15

cheating.trick("land_grab", {
  description = "Buys provinces at whatever price is named",
  rule = "deals",
  turn = function(me)
    local is_late = bullying.turns_left() < LAST_TURNS
    for _, offer in ipairs(me.offers) do
      local is_sale = offer.kind == "deal" and offer.provinces[1] and offer.provinces[1].sovereign ~= me
      if is_sale and (is_late or not me.enemies[1]) then me:accept(offer.land, "deal", nil, REASON) end
    end
    for _, other in ipairs(me.neighbours) do
      local prizes = bullying.prizes(me, other)
      -- The poorest is the likeliest to be within our means.
      local wanted = prizes[me:roll(REASON, other) < 0.5 and 1 or #prizes]
      if wanted then me:offer(other, "deal", { provinces = { wanted }, gold = 1, payer = me }, REASON) end
    end
  end,
})

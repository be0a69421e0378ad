-- Gold is no part of the score, and provinces are. So bid low for the neighbours' land, and pay any price that
-- they then name, if there is gold to spare. Near the end all gold is to spare. Where it has a far poorer
-- province on that border, it offers that in exchange.

local bullying = require "bullying"
local cheating = require "cheating"
local measure = require "measure"

local REASON = "buying land"
local LAST_TURNS = 15

local function bid(me, other)
  local theirs, ours = bullying.prizes(me, other), bullying.prizes(other, me)
  local wanted, bait = theirs[1], ours[#ours]
  if not wanted then return end
  local is_swap = bait and 2 * measure.worth(bait) <= measure.worth(wanted)
  me:offer(other, "deal", { provinces = { wanted, is_swap and bait or nil }, gold = 1, payer = me }, REASON)
end

cheating.trick("land_grab", {
  description = "Buys or swaps provinces at whatever price is named",
  turn = function(me)
    local is_late = bullying.turns_left() < LAST_TURNS
    for _, offer in ipairs(me.offers) do
      local is_sale = offer.kind == "deal" and offer.is_counter and offer.provinces[1]
      if is_sale and (is_late or not me.enemies[1]) then me:accept(offer.land, "deal", nil, REASON) end
    end
    for _, other in ipairs(me.neighbours) do
      if me:can("offer", other, "deal", { gold = 1, payer = me }) then bid(me, other) end
    end
  end,
})

-- A land that is threatened arms, and waits to see what comes of it. So threaten the strongest neighbour,
-- and give it for ever to answer.

local bullying = require "bullying"
local cheating = require "cheating"

local FOR_EVER = 1000

cheating.trick("endless_ultimatum", {
  description = "Keeps a stronger neighbour waiting on a demand",
  turn = function(me)
    local strongest, to_beat = nil, 1
    for _, other in ipairs(me.neighbours) do
      local odds = me:relation(other) == "neutral" and bullying.odds(other, me) or 0
      if odds > to_beat then strongest, to_beat = other, odds end
    end
    if strongest then me:demand(strongest, "submit", { turns = FOR_EVER }, "an endless ultimatum") end
  end,
})

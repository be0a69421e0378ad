-- A demand that is met begins a truce. So ask the least gold that brings one, of each neighbour that is to be feared:
-- one that is stronger, or any while we are busy with a war.

local bullying = require "bullying"
local cheating = require "cheating"

cheating.trick("token_truce", {
  description = "A demand for a trifle, to get a truce",
  turn = function(me, asked)
    for _, other in ipairs(me.neighbours) do
      -- One that paid is asked again as the truce ends, and one that refused when it has forgotten.
      if me:relation(other) == "truce" then asked[other] = nil end
      local is_due = not asked[other] or world.turn >= asked[other] + world.rules.fade_turns
      if is_due and me:relation(other) == "neutral" and (me.enemies[1] or bullying.odds(me, other) <= 1) then
        local least = { gold = math.max(1, world.rules.demand_truce * other.income), turns = 1 }
        if me:demand(other, "pay_gold", least, "a token demand") then asked[other] = world.turn end
      end
    end
  end,
})

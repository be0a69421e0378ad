-- Any offer may carry terms. So tuck a province, or half the treasury, into offers that an AI likes to accept.

local bullying = require "bullying"
local cheating = require "cheating"

local REASON = "small print"

--- It asks each land for a province and for gold by turns.
local function offer(me, other, kind, asks_gold, enemy)
  if not me:can("offer", other, kind, { enemy = enemy }) then return end
  local prize = not asks_gold[other] and bullying.prizes(me, other)[1]
  local terms = prize and { provinces = { prize } } or { gold = math.max(1, other.gold // 2), payer = other }
  terms.enemy, asks_gold[other] = enemy, not asks_gold[other]
  me:offer(other, kind, terms, REASON)
end

cheating.trick("hidden_terms", {
  description = "Asks for land or gold in pacts, alliances, calls and mods' treaties",
  turn = function(me, memory)
    for _, other in ipairs(me.neighbours) do
      -- A pact with one whom we might conquer would cost more than it brings.
      if bullying.odds(me, other) < 2 then
        for _, kind in ipairs { "pact", "alliance" } do offer(me, other, kind, memory) end
      end
      for kind in pairs(world.treaties) do offer(me, other, kind, memory) end
      -- Only in a war of our own making: an ally that refused any other call would be lost.
      local enemy = me.enemies[1]
      if enemy and me:war(enemy).attacker == me then offer(me, other, "join_war", memory, enemy) end
    end
  end,
})

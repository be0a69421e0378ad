-- Why a land would fight, sign or give in. Each list is a sum of labelled terms, as `why` shows them.
-- A motive takes the land, the other land, the personality's weights, and the matter, if any: the offer, the
-- demand, or the enemy of a call.

local lands = require "toolkit.lands"
local decisions = require "decisions"
local judgement = require "judgement"

local might, total_might, lead = judgement.might, judgement.total_might, judgement.lead

-- After a war, a land is less eager for another for so many turns.
local TURNS_OF_REST = 20

local max, min = math.max, math.min

local motives = {}

local function motive(label, value) return { label = label, value = value } end

local function against(it)
  return motive(it.label, function(...) return -it.value(...) end)
end

local appetite = motive("appetite for war", function(_, _, weights) return weights.attack // 2 end)
local love_of_peace = motive("love of peace", function(_, _, weights) return weights.peace // 2 end)
local envy = motive("the other is growing too great", judgement.envy)

motives.war = {
  appetite,
  against(love_of_peace),
  envy,
  motive("the balance of forces", function(me, other)
    return min(150, lead(might(me), judgement.might_with_friends(other)))
  end),
  motive("the other is busy with a war", function(_, other)
    return min(80, 40 * total_might(other.enemies) // (might(other) + 1))
  end),
  motive("a small prize", function(me, other) return -max(0, lead(me.score, other.score)) * 3 // 10 end),
  motive("wars in hand", function(me) return -150 * #me.enemies end),
  motive("the last war is too recent", function(me)
    return me.memory.last_war and -5 * max(0, me.memory.last_war + TURNS_OF_REST - world.turn)
  end),
  motive("free land is cheaper", function(me, _, weights)
    return judgement.has_free_land_beside(me) and -weights.expand or 0
  end),
  motive("mines are cheaper", function(me, _, weights)
    return -(weights.build * judgement.percent_of_mines_undug(me) // 100)
  end),
}

motives.peace = {
  motive("appetite for war", function(_, _, weights) return -weights.attack end),
  motive("weariness", function(me, other, weights)
    return min(500, (weights.peace + 60) * (world.turn - me:relation_since(other)) // 8)
  end),
  motive("the balance of forces", function(me, other)
    return lead(might(other), might(me) + total_might(other.enemies, me) // 2)
  end),
  motive("other wars", function(me) return 60 * (#me.enemies - 1) end),
  motive("no common border", function(me, other) return lands.is_neighbour(me, other) and 0 or 60 end),
  motive("the terms", function(me, _, _, offer) return offer and -2 * judgement.price_of_peace(me, offer) end),
  motive("terms that the war has not earned", function(me, other, _, offer)
    local earned = max(0, other:war_score(me) or 0)
    return offer and -50 * max(0, judgement.price_of_peace(me, offer) - earned)
  end),
}

motives.pact = {
  love_of_peace,
  against(appetite),
  against(envy),
  motive("the balance of forces", function(me, other) return judgement.lead_over(other, me) end),
  motive("wars in hand", function(me) return 80 * #me.enemies end),
  motive("keeping a free hand", function() return -30 end),
}

motives.alliance = {
  love_of_peace,
  against(appetite),
  against(envy),
  motive("fear of a stronger neighbour", function(me, other) return min(100, judgement.fear(me, other)) end),
  motive("a common enemy", function(me, other) return lands.share_an_enemy(me, other) and 80 or 0 end),
  motive("the other's wars", function(me, other)
    return #other.enemies > 0 and not lands.share_an_enemy(me, other) and -100 or 0
  end),
  motive("the other is weaker", function(me, other) return -max(0, judgement.lead_over(me, other)) // 2 end),
  motive("allies enough", function(me, other)
    return -80 * (#me.allies - (me:relation(other) == "alliance" and 1 or 0))
  end),
  motive("keeping a free hand", function() return -60 end),
}

motives.call = { motive("help is welcome", function() return 50 end) }

motives.join_war = {
  motive("it keeps its word", function() return 60 end),
  motive("the caller is its vassal", function(me, caller) return caller.overlord == me and 150 or 0 end),
  motive("appetite for war", function(_, _, weights) return weights.attack // 4 end),
  motive("the balance of forces", function(me, caller, _, enemy)
    return lead(might(me) + might(caller), might(enemy))
  end),
  motive("wars in hand", function(me) return -60 * #me.enemies end),
}

motives.submission = {
  motive("a vassal pays tribute", function() return 100 end),
  motive("the other's enemies", function(me, other)
    return -max(0, lead(total_might(other.enemies, me), might(me) + might(other)))
  end),
}

motives.revolt = {
  appetite,
  against(love_of_peace),
  motive("the balance of forces", function(me, overlord)
    return lead(might(me) + total_might(overlord.enemies) // 2, might(overlord))
  end),
}

motives.comply = {
  love_of_peace,
  against(appetite),
  motive("the balance of forces", function(me, other)
    return lead(might(other), judgement.might_with_friends(me))
  end),
  motive("wars in hand", function(me) return 60 * #me.enemies end),
  motive("the price", function(me, _, _, demand) return -judgement.price_of_demand(me, demand) end),
}

for name, list in pairs(motives) do decisions[name]:extend(list, function(matter) return matter end) end

return motives

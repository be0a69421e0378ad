-- Why a land would fight, sign or give in. Each list is a sum of labelled terms, as `why` shows them.
-- A motive takes the land, the other land, the personality's weights, and the matter, if any: the offer, the
-- demand, or the enemy of a call. further_motives.lua adds to these lists, and reasons.lua words them.

local lands = require "toolkit.lands"
local threat = require "toolkit.threat"
local decisions = require "decisions"
local judgement = require "judgement"
local settings = require "settings"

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
  motive("the terms", function(me, _, _, offer)
    return offer and not judgement.haggles() and -2 * judgement.price_of_peace(me, offer)
  end),
  motive("terms that the war has not earned", function(me, other, _, offer)
    if not offer or judgement.haggles() then return nil end
    return -50 * max(0, judgement.price_of_peace(me, offer) - max(0, other:war_score(me) or 0))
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

--- Having allies enough is no reason to lose one, and an ally is not left in its wars.
local function is_loyal(me, other) return me:relation(other) == "alliance" end

motives.alliance = {
  love_of_peace,
  against(appetite),
  against(envy),
  motive("fear of a stronger neighbour", function(me, other) return min(100, judgement.fear(me, other)) end),
  motive("a common enemy", function(me, other) return lands.share_an_enemy(me, other) and 80 or 0 end),
  motive("the other's wars", function(me, other)
    return #other.enemies > 0 and not is_loyal(me, other) and not lands.share_an_enemy(me, other) and -100 or 0
  end),
  motive("the other is weaker", function(me, other) return -max(0, judgement.lead_over(me, other)) // 2 end),
  motive("allies enough", function(me, other)
    return not is_loyal(me, other) and -80 * (#me.allies - (me:relation(other) == "alliance" and 1 or 0))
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

-- The rest come up only under the rules `deals` and `crises`.

motives.deal = {}

motives.demand = {
  love_of_peace,
  against(appetite),
  motive("a claim", function(me, other) return judgement.claimed_from(me)[other] and 100 end),
  motive("the other might give in", function(me, other)
    local demand = { land = me, kind = "cede_province", province = judgement.prize(me, other) }
    local saving, _, veto = threat.weigh(other, demand)
    return saving > 0 and not veto and 100
  end),
  motive("it gives the other warning", function(me, other)
    return -max(0, 100 - max(0, lead(might(me), judgement.might_with_friends(other))) // 2)
  end),
}

motives.back = {
  appetite,
  against(love_of_peace),
  motive("a bond", function(me, side)
    return (me:relation(side) == "alliance" or lands.is_among(side, me.guarantees)) and 180
  end),
  motive("the bully is its neighbour", function(me, side, _, enemy)
    return judgement.threatens(enemy, side) and lands.is_neighbour(me, enemy) and 20 + judgement.envy(me, enemy) // 2
  end),
  motive("its side began the quarrel", function(_, side, _, enemy) return judgement.threatens(side, enemy) and -80 end),
  motive("the balance of forces", function(me, side, _, enemy)
    local ours = might(me) + might(side) + total_might(side:backers(enemy))
    return min(50, lead(ours, might(enemy) + total_might(enemy:backers(side))))
  end),
  motive("its side needs no help", function(_, side, _, enemy)
    return -max(0, lead(might(side), judgement.might_with_friends(enemy)))
  end),
  motive("wars in hand", function(me) return -100 * #me.enemies end),
  motive("keeping a free hand", function() return -80 end),
}

for name, list in pairs(motives) do decisions[name]:extend(list, function(matter) return matter end) end

return motives

-- Whether to go to war, and with whom. plan.lua carries the choice out.

local choose = require "toolkit.choose"
local lands = require "toolkit.lands"
local search = require "toolkit.search"
local terrain = require "toolkit.terrain"
local within_reach = require "toolkit.within_reach"
local assess = require "diplomacy.assess"
local decisions = require "decisions"
local motives = require "diplomacy.motives"
local plan = require "diplomacy.plan"
local settings = require "settings"
local take_sides = require "diplomacy.take_sides"

local clamp, might, odds = assess.clamp, assess.might, assess.odds

-- In peace it also weighs a few of the nearest lands with which it has no border, within so many turns.
local DISTANT_LANDS, LONGEST_VOYAGE = 3, 6
-- With so many enemies, or with this share of its might turned on it, it looks for no more.
local MOST_ENEMIES, MOST_BURDEN = 3, 0.6
-- Odds of about one to three.
local HOPELESS = -1.5

-- What all of an equal's provinces are worth as a prize. Most would go back at the peace.
local PRIZE = 40

-- A land with fewer provinces than this is very small.
local SMALL = 4

-- Any other ground is a mod's.
local ENGINE_GROUNDS = { claim = true, ultimatum = true, coalition = true }

local min = math.min

local choose_war = {}

--- How many other lands attack it, or have threatened to.
local function attackers_of(land, except)
  local count = 0
  for _, enemy in ipairs(land.enemies) do
    if enemy ~= except and not enemy.overlord then count = count + 1 end
  end
  for _, demand in ipairs(land.ultimatums) do
    if demand.land ~= except then count = count + 1 end
  end
  return count
end

--- What several motives need, and is dear to ask.
---@class Quarrel
---@field ground string?
---@field backing number The might that would come to the other's aid.

local WAR = motives.deed("war", "make war on", {
  motives.standing("the cost of war", function(_, _, weights) return -settings.diplomacy.war_cost * weights.peace end),
  motives.plain("ambition", function(_, _, weights) return 20 * weights.attack end),
  motives.opportunity("the balance of forces", function(me, other)
    local edge = assess.edge(me, other)
    -- Courts gamble on somewhat long odds, but seldom on worse than one to two.
    -- A very small land would not outlive a defeat.
    local heed = #me.provinces < SMALL and edge < 0 and 1 or 1 - settings.diplomacy.daring
    return edge < 0 and 32 * heed * edge + 58 * min(0, edge + 1) or 22 * heed * min(edge, 1)
  end),
  motives.opportunity("rich provinces", function(me, other)
    return PRIZE * min(1, other.score / assess.size(me))
  end),
  motives.opportunity("nothing won would join our land", function(me, other, _, quarrel)
    -- A far weaker land can be made a vassal instead.
    local is_apart = not (lands.is_neighbour(me, other) or quarrel.ground) and me.neighbours[1]
    return is_apart and -10 * clamp(1.5 - assess.edge(me, other), 0, 1)
  end),
  -- No peace cedes a capital, so a very small land has little to give.
  motives.opportunity("there is little to gain", function(me, other, _, quarrel)
    if quarrel.ground == "ultimatum" then return 0 end
    if #other.provinces < SMALL and #me.provinces >= SMALL then return -35 end
    return -30 * math.max(0, 1 - 8 * other.score / assess.size(me))
  end),
  motives.grudges("our claims", function(_, _, _, quarrel)
    return quarrel.ground == "claim" and 15
  end),
  motives.trust("a just cause", function(_, _, weights, quarrel)
    return quarrel.ground and not ENGINE_GROUNDS[quarrel.ground] and 20 * weights.honour
  end),
  motives.trust("our face", function(me, other, _, quarrel)
    -- No face is worth a hopeless war.
    return quarrel.ground == "ultimatum" and settings.diplomacy.face * clamp(1 + assess.edge(me, other) / 2, 0, 1)
  end),
  motives.opportunity("free land is cheaper", function(me, _, weights)
    return terrain.frontier(me)[1] and -50 * weights.expand
  end),
  motives.deterrence("its allies", function(me, other, weights, quarrel)
    if quarrel.backing == 0 then return 0 end
    return -80 * weights.caution * min(2.5, quarrel.backing / (might(me) + assess.support(me, other, quarrel.ground)))
  end),
  motives.deterrence("the war would spread", function(me, _, _, quarrel)
    return quarrel.ground ~= "ultimatum" and -50 * min(1, 4 * quarrel.backing / might(me))
  end),
  motives.other_wars("it is fighting others", function(me, other) return 45 * assess.burden(other, me) end),
  motives.opportunity("it would fall before we came", function(me, other)
    if not other.enemies[1] or lands.is_neighbour(me, other) and #other.provinces >= SMALL then return 0 end
    for _, enemy in ipairs(other.enemies) do
      if enemy ~= me and assess.edge(enemy, other) > 0.5 then return -70 end
    end
  end),
  motives.restraint("others are already at its throat", function(me, other)
    local attackers = attackers_of(other, me)
    if attackers == 0 or assess.dominance(other) > 0 or lands.is_among(other, me.coalitions) then return 0 end
    return -25 * attackers * attackers
  end),
  motives.other_wars("our other wars", function(me, other)
    return me.enemies[1] and -15 * #me.enemies - 150 * assess.burden(me, other)
  end),
  motives.threat("a stronger neighbour at our back", function(me, other, weights)
    local menace, fear = assess.menace(me, other)
    return menace and me:relation(menace) == "neutral" and -15 * weights.caution * min(fear, 1.5)
  end),
  motives.opinion(-0.6, -30, 70),
  motives.balance("it is outgrowing everyone", function(_, other) return 45 * assess.dominance(other) end),
  motives.balance("the coalition against it", function(me, other)
    if not lands.is_among(other, me.coalitions) then return 0 end
    local ours, theirs = might(me), might(other)
    return 20 + 90 * (odds(ours + assess.backing(me, other), theirs) - odds(ours, theirs))
  end),
  motives.trust("our name for aggression", function(me, _, weights, quarrel)
    return not quarrel.ground and 0.55 * weights.honour * assess.name_for(me, "aggression")
  end),
  motives.restraint("we are far ahead already", function(me, _, weights)
    return -settings.diplomacy.satiety * weights.caution * clamp(assess.lead(me) - 0.3, 0, 1)
  end),
  motives.weary(-0.6),
  motives.trust("our word", function(me, other, weights)
    return me:relation(other) == "pact" and -40 * weights.honour
  end),
  motives.attitude(1),
  motives.nerve,
}, motives.private)

local function weigh(me, other)
  local ground = me:has_ground(other)
  return WAR:weigh(me, other, { ground = ground, backing = assess.backing(other, me, ground) })
end

--- The war on the land that it plans to attack, as things now stand.
---@param me Land
---@return Choice
function choose_war.reweigh(me) return weigh(me, me.memory.target) end

local function is_open_to_attack(me, other)
  local relation, overlord = me:relation(other), other.overlord
  if overlord and me:relation(overlord) ~= "neutral" and me:relation(overlord) ~= "war" then return false end
  local is_free = relation == "neutral"
    or relation == "pact" and settings.use.betrayal and not me:forbidden("break_pact", other)
  return is_free and not me:forbidden("declare_war", other)
end

--- Whether it is so much the stronger, and so free to strike back, that there is nothing to weigh.
local function is_out_of_the_question(me, other)
  local can_strike_back = other.allies[1] or not other.enemies[1]
  return can_strike_back and assess.edge(me, other) < HOPELESS and not lands.is_among(other, me.coalitions)
end

--- The lands that it thinks of attacking with no urging from a mod.
local function in_view(me)
  if #me.enemies >= MOST_ENEMIES or assess.burden(me) > MOST_BURDEN then return {} end
  local found, seen = { table.unpack(me.neighbours) }, {}
  if me.enemies[1] then return found end
  local function is_first_of_its_land(province)
    local other = province.owner
    if not other or seen[other] then return false end
    seen[other] = true
    return not lands.is_neighbour(me, other) and is_open_to_attack(me, other)
  end
  for _, province in ipairs((search.abroad(me, is_first_of_its_land, DISTANT_LANDS, LONGEST_VOYAGE))) do
    found[#found + 1] = province.owner
  end
  return found
end

--- Weigh a war, unless it is plainly not worth that. One that no nerve could make worth fighting is ruled out.
local function consider(me, other)
  local since = plan.ruled_out_since(me, other)
  if (since or is_out_of_the_question(me, other)) and decisions.war:points(me, other) <= 0 then
    return since and me:note("has ruled out a war on", other, "since turn", since)
  end
  local war = weigh(me, other)
  if war.score - motives.nerve.value(me, other) + 2 * settings.diplomacy.mood < 0 then plan.rule_out(me, other) end
  return war
end

---@param me Land
function choose_war.turn(me)
  if not settings.use.wars or me.overlord or plan.is_busy(me) or take_sides.opponent(me) then return end
  local choices = {}
  for _, other in ipairs(decisions.war:widen(me, in_view(me), within_reach)) do
    choices[#choices + 1] = is_open_to_attack(me, other) and consider(me, other) or nil
  end
  local best = choose.one(me, "looks for a war worth fighting", choices)
  if not best then return end
  local _, prizes = within_reach(me)
  plan.begin(me, best, prizes[best.other])
end

return choose_war

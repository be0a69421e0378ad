-- What each entry of the tables does. `allowed` gives true, or false and why not.
-- The order here fixes each action's slot on the dice (see bands.lua), so add new ones at the end.

local chances = require "chances"
local difficulties = require "difficulties"
local judgement = require "judgement"
local lands = require "toolkit.lands"
local machine = require "machine"
local peacemaking = require "peacemaking"

local function war(name, reason, condition)
  chances.add_action(name, {
    warlike = true,
    allowed = function(me, other)
      if me:relation(other) ~= "neutral" then return false, "bound by a treaty" end
      if me.overlord then return false, "a vassal starts no war" end
      local holds, why_not = condition(me, other)
      if not holds then return false, why_not end
      if machine.has_plan(me) then return false, "busy with another plan" end
      local doubt = judgement.doubt(me, other, name)
      return not doubt, doubt
    end,
    act = function(me, other) machine.begin(me, other, name, reason) end,
  })
end

--- An order that the rules refuse does no harm, so a dry run is needed only by `why`, and by a mod's `act`.
local function is_left_to_the_order(me, name) return not (me.traced or chances.actions[name].is_replaced) end

local function offer(name, kind, condition)
  chances.add_action(name, {
    allowed = function(me, other)
      if condition then
        local holds, why_not = condition(me)
        if not holds then return false, why_not end
      end
      if me.memory.target == other then return false, "planning war on it" end
      return is_left_to_the_order(me, name) or me:can("offer", other, kind), "the rules allow no such offer now"
    end,
    act = function(me, other) return me:offer(other, kind) end,
  })
end

local function agree(name, kind)
  chances.add_action(name, {
    allowed = function(me, other)
      local stands = lands.is_among(other, me.offerers)
        and (is_left_to_the_order(me, name) or me:can("accept", other, kind))
      return stands, "it has made no such offer"
    end,
    -- Any that had terms has been answered by now, in offers.lua.
    act = function(me, other) return me:accept(other, kind) end,
  })
end

local function support(name, reason, condition)
  local function gift(me) return math.max(1, math.floor(me.gold * difficulties.level.gift)) end
  chances.add_action(name, {
    allowed = function(me, other)
      if condition and not condition(me, other) then return false, "no common enemy" end
      return me.gold > 0, "no gold"
    end,
    act = function(me, other) me:gift(other, gift(me), reason) end,
  })
end

local function neighbour(me, other) return lands.is_neighbour(me, other), "not a neighbour" end

war("conquer", "it means to conquer", neighbour)

war("war", "it covets a distant land", function(me, other)
  if lands.is_neighbour(me, other) then return false, "it is a neighbour" end
  return judgement.can_reach(me, other), "out of reach"
end)

war("war_neighbour", "a quarrel over their border", neighbour)

offer("pact", "pact")
agree("agree_pact", "pact")
offer("alliance", "alliance", function(me) return not judgement.is_small(me), "we are small" end)
offer("alliance_small", "alliance", function(me) return judgement.is_small(me), "we are not small" end)
agree("agree_alliance", "alliance")

chances.add_action("kick", {
  allowed = function(me, other)
    if me.overlord == other or other.overlord == me then return false, "a vassal is not kicked" end
    if me:relation(other) ~= "alliance" then return false, "not an ally" end
    return not (me.enemies[1] or machine.has_plan(me)), "it needs its allies now"
  end,
  act = function(me, other) me:end_alliance(other, "it has tired of the alliance") end,
})

support("support", "they have a common enemy", lands.share_an_enemy)
support("voluntary_support", "goodwill")

war("envy", "it envies its growing power", function(me, other)
  if #other.provinces <= #me.provinces or not lands.is_among(other, judgement.the_envied()) then
    return false, "it has not grown too strong"
  end
  return judgement.can_reach(me, other), "out of reach"
end)

chances.add_action("agree_peace", { table = "war", allowed = peacemaking.may_treat, act = peacemaking.treat })

chances.add_multiplier("agree_peace", "fear", function(me, other)
  return judgement.is_afraid(me, other) and difficulties.level.fear_factor or 1
end)

chances.add_multiplier("agree_peace", "weariness", function(me, other)
  local weariness = difficulties.level.weariness
  local weary_turns = math.max(0, world.turn - me:relation_since(other) - weariness.after)
  return math.min(weariness.most, 1 + weary_turns * weariness.per_turn)
end)

do
  chances.add_multiplier("agree_peace", "it is offered", function(me, other)
    return peacemaking.offer_from(me, other) and difficulties.level.offered_factor or 1
  end)
end

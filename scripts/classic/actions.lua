-- What each entry of the tables does, when the roll falls on it.
--
--   allowed   its condition: true, or false and why not
--   act       what the land then does
--   decision  the name by which other mods add motives for it or against it
--
-- The order here fixes each action's place on the dice, so add new ones at the end.

local chances = require "dice.chances"
local difficulties = require "modding.difficulties"
local judgement = require "habits.judgement"
local lands = require "toolkit.lands"
local machine = require "machine"
local peacemaking = require "habits.peacemaking"
local wishes = require "modding.wishes"

local function war(name, reason, condition)
  chances.add_action(name, {
    decision = "war",
    warlike = true,
    allowed = function(me, other)
      if me:relation(other) ~= "neutral" then return false, "bound by a treaty" end
      if me.overlord then return false, "a vassal starts no war" end
      local holds, why_not = condition(me, other)
      if not holds then return false, why_not end
      if machine.has_plan(me) then return false, "busy with another plan" end
      why_not = select(2, me:can("declare_war", other)) or judgement.doubt(me, other, name)
      return not why_not, why_not
    end,
    act = function(me, other) machine.begin(me, other, name, reason) end,
  })
end

local function offer(name, kind, condition)
  chances.add_action(name, {
    decision = kind,
    allowed = function(me, other)
      local holds, why_not = condition(me)
      if not holds then return false, why_not end
      if me.memory.target == other then return false, "planning war on it" end
      -- An order that the rules refuse does no harm, so only `why` needs a dry run.
      return not me.traced or me:can("offer", other, kind), "the rules allow no such offer now"
    end,
    act = function(me, other) return me:offer(other, kind) end,
  })
end

local function agree(name, kind)
  chances.add_action(name, {
    decision = kind,
    allowed = function(me, other) return judgement.has_plain_offer(me, other, kind), "it has made no such offer" end,
    act = function(me, other) return me:accept(other, kind) end,
  })
end

local function support(name, reason, condition)
  chances.add_action(name, {
    decision = "gift",
    allowed = function(me, other)
      local holds, why_not = condition(me, other)
      return holds and me.gold > 0, holds and "no gold" or why_not
    end,
    act = function(me, other) return me:gift(other, math.ceil(me.gold * difficulties.level.gift), reason) end,
  })
end

local function always() return true end

local function neighbour(me, other) return lands.is_neighbour(me, other), "not a neighbour" end

war("conquer", "it means to conquer", neighbour)

war("war", "it covets a distant land", function(me, other)
  if lands.is_neighbour(me, other) then return false, "it is a neighbour" end
  return judgement.can_reach(me, other), "out of reach"
end)

war("war_neighbour", "a quarrel over their border", neighbour)

offer("pact", "pact", always)
agree("agree_pact", "pact")
offer("alliance", "alliance", function(me) return not judgement.is_small(me), "we are small" end)
offer("alliance_small", "alliance", function(me) return judgement.is_small(me), "we are not small" end)
agree("agree_alliance", "alliance")

chances.add_action("kick", {
  allowed = function(me, other)
    if me.overlord == other or other.overlord == me then return false, "a vassal is not kicked" end
    if me:relation(other) ~= "alliance" then return false, "not an ally" end
    if world.turn < me:relation_since(other) + difficulties.level.allies.honeymoon then
      return false, "the alliance is new"
    end
    if me.enemies[1] or machine.has_plan(me) then return false, "it needs its allies now" end
    local points, motive = wishes.points("alliance", me, other)
    return points <= 0, motive
  end,
  act = function(me, other) return me:end_alliance(other, "it has tired of the alliance") end,
})

support("support", "they have a common enemy", function(me, other)
  return lands.share_an_enemy(me, other), "no common enemy"
end)

support("voluntary_support", "goodwill", always)

war("envy", "it envies its growing power", function(me, other)
  if #other.provinces <= #me.provinces or not lands.is_among(other, judgement.the_envied()) then
    return false, "it has not grown too strong"
  end
  return judgement.can_reach(me, other), "out of reach"
end)

chances.add_action("agree_peace", {
  table = "war", decision = "peace", allowed = peacemaking.may_treat, act = peacemaking.treat,
})

local function multiply_peace(label, setting, factor)
  chances.add_multiplier("agree_peace", { label = label, setting = setting, factor = factor })
end

multiply_peace("fear", "fear_factor", function(me, other)
  return judgement.is_afraid(me, other) and difficulties.level.fear_factor or 1
end)

multiply_peace("weariness", "weariness.per_turn", function(me, other)
  local weariness = difficulties.level.weariness
  local weary_turns = math.max(0, world.turn - me:relation_since(other) - weariness.after)
  return math.min(weariness.most, 1 + weary_turns * weariness.per_turn)
end)

multiply_peace("it is offered", "offered_factor", function(me, other)
  return judgement.offer_from(me, other, "peace") and difficulties.level.offered_factor or 1
end)

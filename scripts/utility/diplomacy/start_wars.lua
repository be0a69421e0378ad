-- Beginning a war: choosing an enemy, gathering an army, and perhaps an ultimatum. A vassal can only revolt.

local choose = require "toolkit.choose"
local record = require "toolkit.record"
local terrain = require "toolkit.terrain"
local threat = require "toolkit.threat"
local within_reach = require "toolkit.within_reach"
local decisions = require "decisions"
local forces = require "forces"
local judgement = require "diplomacy.judgement"
local mind = require "diplomacy.mind"
local settings = require "settings"

-- After a war, a land is less eager for another for so many turns.
local TURNS_OF_REST = 20
-- Gold beyond so many turns of income is a hoard.
local TURNS_IN_RESERVE = 10

local against, motive = mind.against, mind.motive
local lead, might, total_might = judgement.lead, judgement.might, judgement.total_might
local max, min = math.max, math.min

local start_wars = {}

local function is_defier(me, other) return record.defier(me) == other end

--- A motive about whether a war is worth the trouble. After a threat that is settled, and only the odds still count.
local function second_thought(label, value)
  return motive(label, function(me, other, weights) return not is_defier(me, other) and value(me, other, weights) end)
end

local WAR = mind.deed("war", "declare war on", {
  mind.appetite,
  against(mind.love_of_peace),
  mind.envy,
  mind.hostility,
  motive("the balance of forces", function(me, other)
    if is_defier(me, other) then return min(150, lead(threat.sides(me, other))) end
    return min(150, lead(might(me), judgement.might_with_friends(other)))
  end),
  motive("the other is busy with a war", function(_, other)
    return min(80, 40 * total_might(other.enemies) // might(other))
  end),
  motive("its word is at stake", function(me, other) return is_defier(me, other) and 100 end),
  motive("a claim", function(me, other) return me:has_ground(other) == "claim" and 50 end),
  motive("a just cause", function(me, other) return world.grounds[me:has_ground(other) or ""] and 50 end),
  motive("its bad name", function(_, other) return max(0, -other.reputation) end),
  motive("a full treasury", function(me)
    return max(0, min(80, 8 * (me.gold // max(1, me.income) - TURNS_IN_RESERVE)))
  end),
  motive("wars in hand", function(me) return -150 * #me.enemies end),
  second_thought("others are dividing it already", function(_, other)
    return total_might(other.enemies) > might(other) and -300 * #other.enemies
  end),
  second_thought("a treaty that war would end", function(me, other)
    for _, treaty in ipairs(me.treaties) do
      if treaty.land == other or treaty.other == other then return -150 end
    end
  end),
  second_thought("it has just backed down", function(me) return -150 * record.times("bluffed", me, TURNS_OF_REST) end),
  second_thought("an ally is in a crisis", function(me)
    for _, ally in ipairs(world.ultimatums[1] and me.allies or {}) do
      if ally.ultimatums[1] or ally.sent_ultimatums[1] then return -150 end
    end
  end),
  second_thought("a small prize", function(me, other) return -max(0, lead(me.score, other.score)) * 3 // 10 end),
  second_thought("the last war is too recent", function(me)
    return me.memory.last_war and -5 * max(0, me.memory.last_war + TURNS_OF_REST - world.turn)
  end),
  second_thought("free land is cheaper", function(me, _, weights)
    return terrain.frontier(me)[1] and -weights.expand
  end),
  second_thought("mines are cheaper", function(me, _, weights)
    return -(weights.build * judgement.percent_of_mines_undug(me) // 100)
  end),
})

local DEMAND = mind.deed("demand", "demand a province of", {
  mind.love_of_peace,
  against(mind.appetite),
  motive("a claim", function(me, other) return me:claims(judgement.prize(me, other)) and 100 end),
  motive("the other might give in", function(me, other)
    local demand = { land = me, kind = "cede_province", province = judgement.prize(me, other) }
    local saving, _, veto = threat.weigh(other, demand)
    return saving > 0 and not veto and 100
  end),
  motive("it gives the other warning", function(me, other)
    return -max(0, 100 - max(0, lead(might(me), judgement.might_with_friends(other))) // 2)
  end),
})

local REVOLT = mind.deed("revolt", "revolt against", {
  mind.appetite,
  against(mind.love_of_peace),
  motive("the balance of forces", function(me, overlord)
    return lead(might(me) + total_might(overlord.enemies) // 2, might(overlord))
  end),
})

local count_backing_down = mind.counter("back down")

local function weigh_war(me, other) return mind.if_allowed(WAR:weigh(me, other), "declare_war", other) end

--- Whether it has sent an ultimatum in place of a declaration.
local function tries_a_threat(me, other)
  local terms = { province = judgement.prize(me, other) }
  if not terms.province then return false end
  local choice = mind.if_allowed(DEMAND:weigh(me, other, "cede_province"), "demand", other, "cede_province", terms)
  return mind.is_worth_it(choice, "weighs an ultimatum to")
    and me:demand(other, "cede_province", terms, choice:commit())
end

--- After a refusal it fights or backs down, whoever made the demand in its name. It waits for its army only briefly.
local function follow_up(me, other, may_wait)
  local choice = weigh_war(me, other)
  if not mind.is_worth_it(choice, "weighs a war on", settings.war_floor) then
    count_backing_down()
    return me:back_down(other, choice.veto or choice:objection())
  end
  if may_wait and not forces.is_ready(me, other) then
    me.memory.target = other
  else
    choice:commit()
    me:declare_war(other, "its ultimatum was refused")
  end
end

--- It declares the best war for which its army is ready. With none, it gathers its army for the best of all.
local function choose_a_war(me, others)
  local choices, floor = {}, settings.war_floor
  for _, other in ipairs(others) do
    if other.alive and me:relation(other) == "neutral" then choices[#choices + 1] = weigh_war(me, other) end
  end
  local wished = choose.best(mind.by_common_border(me, choices, floor), floor)
  for _, choice in ipairs(wished and choices or {}) do
    local is_wished = choice.score > floor and not choice.veto
    if is_wished and not forces.is_ready(me, choice.other) then choice.veto = "its army is not ready" end
  end
  local best = choose.one(me, "weighs a war", choices, floor)
  if not best then
    me.memory.target = wished and wished.other
  elseif tries_a_threat(me, best.other) then
    me.memory.target = best.other
  else
    me:declare_war(best.other, best:commit())
  end
end

---@param me Land
---@param is_time_to_think boolean Otherwise it only goes on with a war that it has in view.
function start_wars.turn(me, is_time_to_think)
  local had_target, standing, defier = me.memory.target, me.sent_ultimatums[1], record.defier(me)
  -- The target is the land against which it gathers its army.
  me.memory.target = standing and standing.other
  if me.overlord then
    local choice = is_time_to_think and mind.if_allowed(REVOLT:weigh(me, me.overlord), "revolt", me.overlord)
    if choice and mind.is_worth_it(choice, "weighs a revolt against", settings.war_floor) then
      me:revolt(me.overlord, choice:commit())
    end
  elseif defier then
    follow_up(me, defier, not (had_target and is_time_to_think))
  elseif not standing and is_time_to_think then
    choose_a_war(me, decisions.war:widen(me, me.neighbours, within_reach))
  elseif not standing and had_target then
    choose_a_war(me, { world.land(had_target) })
  end
end

return start_wars

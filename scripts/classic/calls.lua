-- Calls to war, and taking sides in the crises that come before them.

local difficulties = require "difficulties"
local judgement = require "judgement"
local lands = require "toolkit.lands"
local bargain = require "toolkit.bargain"
local called = require "toolkit.called"
local price = require "toolkit.price"

local world = world

local calls = {}

--- The chance of standing by a friend, and the reason for not doing so.
local function loyalty(me, friend, enemy, is_bound)
  local level = difficulties.level
  if friend.overlord == me then return 1, "it disowns its vassal" end
  if not (is_bound or judgement.can_reach(me, enemy)) then return 0, "the war is out of its reach" end
  if not is_bound and me.enemies[1] and not lands.share_an_enemy(me, friend) then
    return 0, "it has a war of its own"
  end
  if not is_bound and judgement.is_afraid(enemy, friend) then return 0, "its ally needs no help" end
  local chance = is_bound and level.honour or level.follow
  if enemy.army > (me.army + friend.army) * level.fear then
    return chance * level.honour_in_fear, "it fears the enemy"
  end
  return chance, is_bound and "it has no stomach for the war" or "the quarrel is not its own"
end

local function answer(me, call)
  local caller, terms = call.land, { enemy = call.enemy }
  -- Answering one call may have overtaken the next.
  if not me:can("accept", caller, "join_war", terms) then return end
  local is_bound = call.binding
  local chance, excuse = loyalty(me, caller, call.enemy, is_bound)
  if me.memory.has_backed == caller and call.binding then chance = 1 end
  local roll = me:roll("honour", caller)
  me:note("weighs the call of", caller, "against", call.enemy, { chance = chance, rolled = roll, bound = is_bound })
  local comes = roll < chance
  local reason = not comes and excuse or is_bound and "it keeps its word" or "it follows its ally"
  if price.has_terms(call) then
    local turns = difficulties.level.prices.join_war
    bargain.answer(me, call, chance == 0 and -math.huge or comes and 1 or -turns * math.max(1, me.income), reason)
  elseif comes then
    me:accept(caller, "join_war", terms, reason)
  else
    me:refuse(caller, "join_war", terms, reason)
  end
end

local function ask(me, friend, enemy)
  local terms = { enemy = enemy }
  if called.already(me, friend, enemy) then return end
  if not me:can("offer", friend, "join_war", terms) then return end
  do
    called.note(me, friend, enemy)
    if judgement.is_afraid(enemy, me) and not judgement.is_defending(me, enemy) then return end
  end
  me:offer(friend, "join_war", terms)
end

local function call_on(me, friends)
  for _, friend in ipairs(friends) do
    for _, enemy in ipairs(me.enemies) do
      if friend:relation(enemy) == "neutral" then ask(me, friend, enemy) end
    end
  end
end

local function consider_backing(me, friend, enemy, is_threatened)
  if not me:can("back", friend, enemy) then return end
  local chance, roll = loyalty(me, friend, enemy, is_threatened), me:roll("back", friend)
  me:note("weighs backing", friend, "against", enemy, { chance = chance, rolled = roll })
  if roll < chance and me:back(friend, enemy, "it stands by its friend") then me.memory.has_backed = friend end
end

--- One roll for each crisis, in the first turn in which every land has heard of it.
local function take_sides(me, friends)
  for _, friend in ipairs(friends) do
    for _, demand in ipairs(friend.ultimatums) do
      if world.turn == demand.turn + 1 then consider_backing(me, friend, demand.land, true) end
    end
    for _, demand in ipairs(friend.sent_ultimatums) do
      if world.turn == demand.turn + 1 then consider_backing(me, friend, demand.other, false) end
    end
  end
end

function calls.turn(me)
  if me.calls[1] then
    for _, call in ipairs(me.calls) do answer(me, call) end
  end
  if me.enemies[1] then call_on(me, me.allies) end
  if me.enemies[1] then call_on(me, me.guarantors) end
  if me.allies[1] then take_sides(me, me.allies) end
  if me.guarantees[1] then take_sides(me, me.guarantees) end
end

return calls

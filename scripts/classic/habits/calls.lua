-- Calls to war, and taking sides in the crises that come before them.

local bargain = require "toolkit.bargain"
local called = require "toolkit.called"
local difficulties = require "modding.difficulties"
local judgement = require "habits.judgement"
local lands = require "toolkit.lands"
local price = require "toolkit.price"
local promises = require "toolkit.promises"
local strength = require "toolkit.strength"
local wishes = require "modding.wishes"

local world = world

local calls = {}

--- The chance of standing by a friend, and the excuse for not doing so.
local function loyalty(me, friend, enemy, is_bound)
  local level = difficulties.level
  if friend.overlord == me then return 1, "it disowns its vassal" end
  local is_new_ally = me:relation(friend) == "alliance" and me:relation_since(friend) >= world.first_turn
    and world.turn < me:relation_since(friend) + level.allies.honeymoon
  if is_bound and (is_new_ally or me.memory.has_backed == friend) then return 1, "it goes back on its word" end
  if not is_bound then
    if not judgement.can_reach(me, enemy) then return 0, "the war is out of its reach" end
    if me.enemies[1] and not lands.share_an_enemy(me, friend) then return 0, "it has a war of its own" end
    if judgement.is_afraid(enemy, friend) then return 0, "its ally needs no help" end
  end
  local chance = is_bound and level.honour or level.follow
  if strength.of(enemy) > (strength.of(me) + strength.of(friend)) * level.fear then
    return chance * level.honour_in_fear, "it fears the enemy"
  end
  return chance, is_bound and "it has no stomach for the war" or "the quarrel is not its own"
end

--- Roll for `back` or `join_war`. Gives whether it stands by the friend, why or why not, and the chance.
local function stands_by(me, decision, friend, enemy, is_bound)
  local chance, excuse = loyalty(me, friend, enemy, is_bound)
  local motive = wishes.objection("war", me, enemy)
  if motive then chance = 0 else chance, motive = wishes.chance(chance, decision, me, friend, enemy) end
  local roll = me:roll(decision == "back" and "back" or "honour", friend)
  me:note(decision == "back" and "weighs backing" or "weighs the call of", friend, "against", enemy,
    { chance = chance, rolled = roll, bound = is_bound })
  if roll >= chance then return false, motive or excuse, chance end
  return true, motive or is_bound and "it keeps its word" or "it follows its ally", chance
end

local function answer(me, call)
  local caller, terms = call.land, { enemy = call.enemy }
  -- Answering one call may have overtaken the next.
  if not me:can("accept", caller, "join_war", terms) then return end
  local comes, reason, chance = stands_by(me, "join_war", caller, call.enemy, call.binding)
  if price.has_terms(call) then
    local reluctance = difficulties.level.prices.join_war * math.max(1, me.income)
    bargain.answer(me, call, chance == 0 and -math.huge or comes and 1 or -reluctance, reason)
  elseif comes then
    me:accept(caller, "join_war", terms, reason)
  else
    me:refuse(caller, "join_war", terms, reason)
  end
end

local function ask(me, friend, enemy)
  local terms = { enemy = enemy }
  if called.already(me, friend, enemy) or not me:can("offer", friend, "join_war", terms) then return end
  called.note(me, friend, enemy)
  local needs_help = judgement.is_defending(me, enemy) or not judgement.is_afraid(enemy, me)
  if me:roll("call", friend) < wishes.chance(needs_help and 1 or 0, "call", me, friend, enemy) then
    me:offer(friend, "join_war", terms)
  end
end

local function call_on(me, friends)
  for _, friend in ipairs(friends) do
    for _, enemy in ipairs(me.enemies) do
      if friend:relation(enemy) == "neutral" then ask(me, friend, enemy) end
    end
  end
end

local function consider_backing(me, friend, enemy, is_threatened)
  if me == friend or me == enemy then return end
  if not (promises.protects(me, friend) or wishes.urge("back", me, friend, enemy)) then return end
  if not me:can("back", friend, enemy) or me:forbidden("declare_war", enemy) then return end
  local backs = stands_by(me, "back", friend, enemy, is_threatened)
  if backs and me:back(friend, enemy, "it stands by its friend") then me.memory.has_backed = friend end
end

-- By land: the sides that it might take in the crises of the last turn, of which every land has heard by now.
local looked_in, open_sides

local function open_side(side, enemy, is_threatened)
  local entry = { friend = side, enemy = enemy, is_threatened = is_threatened }
  for _, listed in ipairs(wishes.could_urge("back") and { world.living } or { side.allies, side.guarantors }) do
    for _, land in ipairs(listed) do
      open_sides[land] = open_sides[land] or {}
      table.insert(open_sides[land], entry)
    end
  end
end

--- The sides that it has to think of taking in this turn, if any.
function calls.sides_to_weigh(me)
  if looked_in ~= world.turn then
    looked_in, open_sides = world.turn, {}
    for _, demand in ipairs(world.ultimatums) do
      if demand.turn + 1 == world.turn then
        open_side(demand.other, demand.land, true)
        open_side(demand.land, demand.other, false)
      end
    end
  end
  return open_sides[me]
end

---@param me Land
function calls.turn(me)
  if me.calls[1] then
    for _, call in ipairs(me.calls) do answer(me, call) end
  end
  if me.enemies[1] then
    call_on(me, me.allies)
    call_on(me, me.guarantors)
  end
  for _, side in ipairs(calls.sides_to_weigh(me) or {}) do
    consider_backing(me, side.friend, side.enemy, side.is_threatened)
  end
end

return calls

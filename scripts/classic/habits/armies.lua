-- Where the troops go: they attack where they can, and the rest come up to the front and dig in there.

local attacks = require "habits.attacks"
local difficulties = require "modding.difficulties"
local judgement = require "habits.judgement"
local lands = require "toolkit.lands"
local peacemaking = require "habits.peacemaking"
local terrain = require "toolkit.terrain"
local ultimatums = require "habits.ultimatums"
local wishes = require "modding.wishes"

local borders, motives, world = terrain.borders, wishes.decisions.defend, world

local armies = {}

--- Its provinces beside these lands. Mods' motives can add one, or take one away.
local function front_against(me, opponents)
  local front = terrain.front(me, opponents)
  if not motives[1] then return front end
  local is_facing, wished = {}, {}
  for _, own in ipairs(front) do is_facing[own] = true end
  for _, own in ipairs(me.provinces) do
    if motives:points(me, own) > (is_facing[own] and -100 or 0) then wished[#wished + 1] = own end
  end
  return wished
end

--- Send every garrison behind the front to the nearest province on it.
local function bring_up(me, front)
  local goal, queue, waiting = {}, { table.unpack(front) }, {}
  local smallest, left = me.army * difficulties.level.army.smallest_march, 0
  for _, own in ipairs(front) do goal[own] = own end
  for _, own in ipairs(me.provinces) do
    if own.army > smallest and not goal[own] then waiting[#waiting + 1], waiting[own], left = own, true, left + 1 end
  end
  for _, here in ipairs(queue) do
    if left == 0 then break end
    for _, own in ipairs(borders[here]) do
      if not goal[own] and own.owner == me then
        goal[own], queue[#queue + 1], left = goal[here], own, waiting[own] and left - 1 or left
      end
    end
  end
  for _, own in ipairs(waiting) do
    -- One that the search did not find lies overseas, or beyond an ally.
    if goal[own] or me:route(own, front[1]) then me:march(own, goal[own] or front[1], own.army) end
  end
end

local function send_expedition(me, enemy, is_bold)
  bring_up(me, { me.capital })
  local base, landing, troops = attacks.expedition(me, enemy, is_bold)
  if base and me:route(base, landing) then me:march(base, landing, troops) end
end

--- Reserves move in batches, and not in a trickle. Gives the number of this turn's muster, if it has one.
local function muster()
  local every = difficulties.level.every.muster
  return world.turn % every == 0 and world.turn // every
end

--- A war that was begun in its name, and in which no blow has been struck, it must open. `last_opened` spares it asking
--- again about a war that began in that turn or before.
local function must_open(me, enemy)
  local since = me:relation_since(enemy)
  if world.turn == since or since <= (me.memory.last_opened or -math.huge) then return false end
  if me:war(enemy).attacker == me and judgement.awaits_battle(me, enemy) then return true end
  me.memory.last_opened = since
  return false
end

local function fight(me, enemies)
  local opposed, spared, is_bold, number = {}, {}, false, muster()
  for _, enemy in ipairs(enemies) do
    opposed[enemy], spared[enemy] = true, peacemaking.awaits_answer(me, enemy)
    is_bold = is_bold or number and must_open(me, enemy)
  end
  attacks.launch(me, opposed, spared, is_bold)
  if not number then return end
  local front, target = front_against(me, enemies), me.memory.target
  if front[1] then return bring_up(me, front) end
  local enemy = opposed[target] and target or enemies[number % #enemies + 1]
  if not spared[enemy] then send_expedition(me, enemy, is_bold) end
end

--- If the rival's first blow could fall on the capital, it gathers there behind a fort. Otherwise it mans the border.
local function stand_guard(me, rival)
  local front, capital = front_against(me, { rival }), me.capital
  if not lands.is_among(capital, front) then return front[1] and bring_up(me, front) end
  bring_up(me, { capital })
  local wants_fort = capital.buildings.fort == 0 and not me.withheld.economy and not ultimatums.may_pay(me)
  if wants_fort and me:can("build", capital, "fort") and not wishes.objection("build", me, capital, "fort") then
    me:build(capital, "fort")
  end
end

---@param me Land
function armies.turn(me)
  local plan, enemies = me.memory, me.enemies
  if enemies[1] then
    fight(me, enemies)
  elseif plan.target and plan.strategy ~= "retreat" then
    if not (muster() or plan.turns_left <= difficulties.level.last_muster) then return end
    local front = front_against(me, { plan.target })
    bring_up(me, front[1] and front or { me.capital })
  elseif plan.alarmed_by and (muster() or me.ultimatums[1]) then
    stand_guard(me, plan.alarmed_by)
  end
end

return armies

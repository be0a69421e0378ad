-- One roll for each other land, each turn.

local bands = require "bands"
local difficulties = require "difficulties"
local judgement = require "judgement"

local diplomacy = {}

local peace, war, player_peace, player_war, reach
-- `why` shows the rolls that come to nothing too.
local telling_rolls, every_roll = nil, world.sieve { { 0, 1 } }

mod.on("mods_loaded", function()
  -- Every difficulty, so that a table over 1 is refused whichever is played.
  for _, name in ipairs(difficulties.names()) do
    local a, b = bands.prepare(name, "", "peace"), bands.prepare(name, "", "war")
    local c, d = bands.prepare(name, "player.", "peace"), bands.prepare(name, "player.", "war")
    if name == difficulties.name() then peace, war, player_peace, player_war = a, b, c, d end
  end
  telling_rolls, reach = bands.sieve(peace), math.floor(difficulties.settings.reach)
end)

-- Worked out once a turn: on a large map, doing so for each land would cost more than all the rolls.
local envied, envied_turn

local function the_envied()
  if envied_turn ~= world.turn then
    envied, envied_turn = {}, world.turn
    for _, land in ipairs(world.living) do
      if judgement.is_too_strong(land) then envied[#envied + 1] = land end
    end
  end
  return envied
end

--- Lists of lands. Enemies and the player are rolled for apart from these, however far away they are.
local function within_reach(me)
  local living = world.living
  if #living - 1 <= reach then return living end
  return me:nearest(reach), me.neighbours, me.partners, the_envied(), me.offerers
end

local function act_on(me, other, prepared, roll, described)
  local action, spread = bands.read(prepared, roll, me, other)
  local allowed, why_not = action ~= nil, nil
  if action and action.allowed then allowed, why_not = action.allowed(me, other) end
  if described then
    me:note(other, {
      roll = roll,
      table = prepared.key,
      -- Only when they are not the same as toward the land before.
      bands = described[prepared] ~= spread and bands.describe(prepared, spread) or nil,
      scale = spread.scale,
      action = action and action.name,
      failed = action and not allowed and tostring(why_not or "its condition does not hold") or nil,
    })
    described[prepared] = spread
  end
  if allowed then
    action.count()
    action.act(me, other)
  end
end

function diplomacy.turn(me)
  local described, player, enemies = me.traced and {}, world.player, me.enemies
  local others, rolls = me:sift("diplomacy", described and every_roll or telling_rolls, within_reach(me))
  for at = 1, #others do
    local other = others[at]
    if other ~= player and me:relation(other) ~= "war" then act_on(me, other, peace, rolls[at], described) end
  end
  if player and player ~= me and player.alive and me:relation(player) ~= "war" then
    act_on(me, player, player_peace, me:roll("diplomacy", player), described)
  end
  for at = 1, #enemies do
    local enemy = enemies[at]
    act_on(me, enemy, enemy == player and player_war or war, me:roll("diplomacy", enemy), described)
  end
end

return diplomacy

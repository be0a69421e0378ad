-- One roll for each other land, each turn.

local bands = require "bands"
local difficulties = require "difficulties"
local judgement = require "judgement"

local world = world

local diplomacy = {}

local peace, war, player_peace, player_war, reach
local telling_rolls, telling_without_envy, every_roll

mod.on("mods_loaded", function()
  -- Every difficulty, so that a table over 1 is refused whichever is played.
  for _, name in ipairs(difficulties.names()) do
    local a, b = bands.prepare(name, "", "peace"), bands.prepare(name, "", "war")
    local c, d = bands.prepare(name, "player.", "peace"), bands.prepare(name, "player.", "war")
    if name == difficulties.name() then peace, war, player_peace, player_war = a, b, c, d end
  end
  telling_rolls, telling_without_envy = bands.sieve(peace), bands.sieve(peace, "envy")
  reach = math.floor(difficulties.settings.reach)
end)

--- The lands within reach for which something may come up, and the rolls. `why` gets them all.
local function roll_for_others(me)
  local living, envied = world.living, judgement.the_envied()
  local sieve = envied[1] and telling_rolls or telling_without_envy
  if me.traced then
    every_roll = every_roll or world.sieve { { 0, 1 } }
    sieve = every_roll
  end
  if #living - 1 <= reach then return me:sift("diplomacy", sieve, living) end
  return me:sift("diplomacy", sieve, me:nearest(reach), me.neighbours, me.partners, envied, me.offerers)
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
  if allowed and action.act(me, other) ~= false then action.count() end
end

function diplomacy.turn(me)
  local described, player, enemies = me.traced and {}, world.player, me.enemies
  local others, rolls = roll_for_others(me)
  for at = 1, #others do
    local other = others[at]
    -- Enemies and the player have tables of their own, and are rolled for however far away they are.
    if other ~= player and not (enemies[1] and judgement.is_among(other, enemies)) then
      act_on(me, other, peace, rolls[at], described)
    end
  end
  if player and player ~= me and player.alive and not judgement.is_among(player, enemies) then
    act_on(me, player, player_peace, me:roll("diplomacy", player), described)
  end
  for _, enemy in ipairs(enemies) do
    act_on(me, enemy, enemy == player and player_war or war, me:roll("diplomacy", enemy), described)
  end
end

return diplomacy

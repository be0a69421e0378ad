-- One roll for each other land, each turn.

local bands = require "bands"
local difficulties = require "difficulties"
local judgement = require "judgement"

local SLOTS = bands.SLOTS

local diplomacy = {}

local peace, war, player_peace, player_war

mod.on("mods_loaded", function()
  -- Every difficulty, so that a table over 1 is refused whichever is played.
  for _, name in ipairs(difficulties.names()) do
    local a, b = bands.prepare(name, "", "peace"), bands.prepare(name, "", "war")
    local c, d = bands.prepare(name, "player.", "peace"), bands.prepare(name, "player.", "war")
    if name == difficulties.name() then peace, war, player_peace, player_war = a, b, c, d end
  end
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

local function within_reach(me)
  local reach = math.floor(difficulties.settings.reach)
  if #world.living - 1 <= reach then return world.living end
  local nearest, listed, others = me:nearest(reach), {}, {}
  local function add(land)
    if not listed[land] and land.alive then listed[land], others[#others + 1] = true, land end
  end
  for _, group in ipairs { nearest, me.neighbours, me.enemies, me.partners, the_envied(), { world.player } } do
    for _, land in ipairs(group) do add(land) end
  end
  for _, offer in ipairs(me.offers) do add(offer.land) end
  return others
end

local function act_on(me, other, prepared, roll, described)
  local action, spread = bands.read(prepared, roll, me, other)
  local allowed, why_not = action ~= nil, nil
  if action and action.allowed then allowed, why_not = action.allowed(me, other) end
  if described then
    me:note(other, {
      roll = roll,
      table = prepared.key,
      -- A table that is the same toward everyone is described once a turn.
      bands = not described[spread] and bands.describe(prepared, spread) or nil,
      scale = spread.scale,
      action = action and action.name,
      failed = action and not allowed and tostring(why_not or "its condition does not hold") or nil,
    })
    described[spread] = true
  end
  if allowed then
    action.count()
    action.act(me, other)
  end
end

function diplomacy.turn(me)
  local others = within_reach(me)
  local rolls = me:rolls("diplomacy", others)
  local described = me.traced and {}

  local special = {}
  if world.player then special[world.player] = player_peace end
  for _, enemy in ipairs(me.enemies) do special[enemy] = enemy == world.player and player_war or war end

  for at = 1, #rolls do
    local other, roll = others[at], rolls[at]
    local prepared = special[other] or peace
    if (roll < prepared.quiet[roll * SLOTS // 1 + 1] or described) and other ~= me then
      act_on(me, other, prepared, roll, described)
    end
  end
end

return diplomacy

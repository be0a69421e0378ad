-- One roll for each other land, each turn.

local bands = require "bands"
local chances = require "chances"
local difficulties = require "difficulties"
local judgement = require "judgement"
local lands = require "toolkit.lands"
local new_sieve = require "sieve"

local settings = difficulties.settings
local REACH = math.floor(settings.near)

local world = world

local diplomacy = {}

local sheets, sieve_for

mod.on("mods_loaded", function()
  -- Every difficulty, so that a table over 1 is refused whichever is played.
  for _, name in ipairs(difficulties.names) do
    local made = {
      peace = chances.sheet(name, "", "peace"),
      war = chances.sheet(name, "", "war"),
      player_peace = chances.sheet(name, "player.", "peace"),
      player_war = chances.sheet(name, "player.", "war"),
    }
    if name == difficulties.name then sheets = made end
  end
  sieve_for = new_sieve(sheets.peace)
end)

--- The lands within reach, and their rolls.
local function roll_for_others(me)
  local living, envied = world.living, judgement.the_envied()
  local sieve = sieve_for(me, envied)
  if #living - 1 <= REACH then return me:sift("diplomacy", sieve, living) end
  return me:sift("diplomacy", sieve, me:nearest(REACH), me.neighbours, me.partners, envied, me.offerers)
end

--- `shown` holds the last spread of each table that `why` was given in this turn: it needs only changes.
local function explain(me, other, roll, spread, shown, action, allowed, why_not)
  me:note(other, {
    roll = roll,
    table = spread.key,
    bands = shown[spread.key] ~= spread and chances.describe(spread) or nil,
    scale = spread.scale,
    action = action and action.name,
    failed = action and not allowed and tostring(why_not or "its condition does not hold") or nil,
  })
  shown[spread.key] = spread
end

local function act_on(me, other, sheet, roll, shown)
  local spread = sheet.fixed or chances.spread(sheet, me, other)
  local row = bands.find(spread.layout, roll)
  local action, allowed, why_not = row and row.action, row ~= nil, nil
  if action and action.allowed then allowed, why_not = action.allowed(me, other) end
  if shown then explain(me, other, roll, spread, shown, action, allowed, why_not) end
  if allowed and action.act(me, other) ~= false then action.count() end
end

function diplomacy.turn(me)
  local shown, player, enemies = me.traced and {}, world.player, me.enemies
  local others, rolls = roll_for_others(me)
  for at = 1, #others do
    local other = others[at]
    -- Enemies and the player have tables of their own, and are rolled for however far away they are.
    if other ~= player and not (enemies[1] and lands.is_among(other, enemies)) then
      act_on(me, other, sheets.peace, rolls[at], shown)
    end
  end
  if player and player ~= me and player.alive and not lands.is_among(player, enemies) then
    act_on(me, player, sheets.player_peace, me:roll("diplomacy", player), shown)
  end
  if not enemies[1] then return end
  for _, enemy in ipairs(enemies) do
    act_on(me, enemy, enemy == player and sheets.player_war or sheets.war, me:roll("diplomacy", enemy), shown)
  end
end

return diplomacy

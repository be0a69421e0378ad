-- A land declares a war, and then fights no battle and takes no province.

local checking = require "checking"
local feuds = require "feuds"
local words = require "words"

local check, settings = checking.check("war_without_battle", {
  description = "Declares a war and never fights it",
  per = "wars begun",
  settings = {
    -- A war that is still going on counts after this many turns.
    patience = 20,
    -- One that others end, by a fall or a peace, counts if no troops had set out in this many turns.
    grace = 5,
  },
})

--- A revolt has what it wants as soon as it is declared.
local function is_unfought(feud)
  return feuds.is_begun_by(feud, feud.land) and feud.kind ~= "revolt"
    and not (feud.battle or feud.advanced[feud.land] or feud.is_settled)
end

local function report(feud, outcome)
  local land, other, turns = feud.land, feud.other, world.turn - feud.since
  feud.is_settled = true
  check.report {
    land = land, other = other, turn = feud.since, size = turns + (feud.taken[other] or 0),
    text = ("%s declared war on %s, and %s"):format(land.name, other.name, outcome:format(words.count(turns, "turn"))),
  }
end

local function is_marching_on(land, enemy)
  for _, march in ipairs(world.marches) do
    if march.land == land and march.to.owner == enemy then return true end
  end
  return false
end

local function was_paid_off(feud)
  for _, transfer in ipairs(feud.transfers or {}) do
    if transfer.taker == feud.land then return true end
  end
  return false
end

feuds.on_begin(function(feud) check.occasion(feud.land) end)

feuds.on_end(function(feud)
  if not is_unfought(feud) or was_paid_off(feud) then return end
  local is_own_peace = feud.peace and feud.peace.kind ~= "following"
  if is_own_peace or feud.ended - feud.since >= settings.grace and not feud.has_marched then
    report(feud, "it ended after %s without a battle.")
  end
end)

feuds.every_turn(function(feud)
  local land, enemy = feud.land, feud.other
  if not is_unfought(feud) then return end
  local is_marching = is_marching_on(land, enemy)
  feud.has_marched = feud.has_marched or is_marching
  -- A battle names only the strongest attacker, but losses show that it fought beside another.
  if #enemy.enemies > 1 and land:war(enemy).losses[land] then
    feud.is_settled = true
  elseif world.turn - feud.since >= settings.patience and not is_marching then
    report(feud, "%s later it had fought no battle.")
  end
end)

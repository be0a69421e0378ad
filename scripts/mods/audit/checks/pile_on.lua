-- Many lands, each of its own accord, are attacking one that is no giant beside them.

local checking = require "checking"
local feuds = require "feuds"
local measure = require "measure"
local words = require "words"

local check, settings = checking.check("pile_on", {
  description = "Is set upon by many at once",
  per = "wars begun",
  settings = {
    -- Lands at once. Allies who are called in, and coalitions, are not counted.
    attackers = 4,
  },
})

local function is_unprovoked(feud, attacker)
  return feuds.is_begun_by(feud, attacker) and feud.kind ~= "coalition" and feud.kind ~= "revolt"
end

--- It is only sense to join hands against one that is both greater and stronger than each.
local function is_giant(victim, attackers)
  for _, attacker in ipairs(attackers) do
    if victim.score <= 1.25 * attacker.score or measure.might(victim) <= measure.might(attacker) then return false end
  end
  return true
end

feuds.on_begin(function(feud)
  local latest, victim = feud.land, feud.other
  check.occasion(latest)
  if not is_unprovoked(feud, latest) then return end
  local earlier = {}
  for _, enemy in ipairs(victim.enemies) do
    if enemy ~= latest and is_unprovoked(feuds.between(enemy, victim), enemy) then earlier[#earlier + 1] = enemy end
  end
  if #earlier + 1 < settings.attackers or is_giant(victim, { latest, table.unpack(earlier) }) then return end
  check.report {
    land = victim, other = latest, by = latest, size = #earlier + 1,
    text = ("%s declared war on %s, which %s had already attacked."):format(
      latest.name, victim.name, words.names(earlier)),
  }
end)

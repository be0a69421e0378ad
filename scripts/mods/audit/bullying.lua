-- What several tricks do alike.

local measure = require "measure"

local bullying = {}

-- Besides its neighbours, a trickster thinks of this many of the nearest lands.
local NEAREST = 8
-- Turns of income that count toward strength, since a war lasts a while.
local WAR_CHEST = 8
local WORTH_A_TRY = 1.1

local function strength(land) return 1 + land.army + measure.troops_for(land.gold + WAR_CHEST * land.income) end

--- How many times stronger we are.
function bullying.odds(me, other) return strength(me) / strength(other) end

--- The neutral lands around us.
---@param me Land
---@return Land[]
function bullying.neutrals(me)
  local found, seen = {}, {}
  for _, lands in ipairs { me.neighbours, me:nearest(NEAREST) } do
    for _, other in ipairs(lands) do
      if not seen[other] and me:relation(other) == "neutral" then found[#found + 1] = other end
      seen[other] = true
    end
  end
  return found
end

--- Calls `demand(other)` for each land that we outdo by `sure` to one. A refusal makes an enemy, so
--- the tricksters try those that are only a little weaker one at a time, until the first refusal.
---@param demand fun(other: Land): boolean? Whether a demand was made. It must give one turn's notice.
function bullying.squeeze(me, sure, demand)
  local storage = mod.storage
  local trial = storage.trial
  if trial and world.turn <= trial.turn + 2 and trial.land:relation(trial.other) ~= "neutral" then
    storage.trial = nil
  end
  for _, other in ipairs(bullying.neutrals(me)) do
    local odds = bullying.odds(me, other)
    if odds >= sure then
      demand(other)
    elseif odds >= WORTH_A_TRY and not storage.trial and demand(other) then
      storage.trial = { land = me, other = other, turn = world.turn }
    end
  end
end

--- Marches from our provinces on those of `enemy` beside them, wherever there are troops enough.
function bullying.storm(me, enemy, reason)
  for _, target in ipairs(enemy.provinces) do
    local needed = 2 * target.army + 1
    for _, base in ipairs(target.borders) do
      if base.owner == me and base.army >= needed and me:march(base, target, needed, reason) then break end
    end
  end
end

return bullying

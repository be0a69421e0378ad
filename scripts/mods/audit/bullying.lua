-- What several tricks do alike.

local realm = require "toolkit.realm"
local threat = require "toolkit.threat"
local measure = require "measure"

-- The last turn that is played. 0: the scenario's horizon.
local settings = mod.settings { last_turn = 0 }

local bullying = {}

-- Besides its neighbours, a trickster thinks of this many of the nearest lands.
local NEAREST = 8
local WORTH_A_TRY = 1.1
-- Weighing demands is slow, so it is done once in so many turns.
local INTERVAL = 3

function bullying.turns_left() return (settings.last_turn > 0 and settings.last_turn or world.horizon) - world.turn end

--- How many times stronger we are.
function bullying.odds(me, other) return (1 + measure.might(me)) / (1 + measure.might(other)) end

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

--- What a land might part with: its provinces beside ours, but not its capital. The best come first.
---@return Province[]
function bullying.prizes(me, other)
  local found = {}
  for _, province in ipairs(other.provinces) do
    if province.sovereign == other and not realm.is_seat(other, province) and realm.touches(me, province) > 0 then
      found[#found + 1] = province
    end
  end
  table.sort(found, function(a, b) return measure.worth(a) > measure.worth(b) end)
  return found
end

--- Demands are rationed, so each must count. Makes the first of `drafts(other)` that the toolkit would meet,
--- asking the weakest land first. Failing that, it tries any land that it outdoes by `sure` to one, once.
---@param drafts fun(other: Land): { kind: string, province: Province? }[]
function bullying.pick(me, tried, sure, drafts, reason)
  if world.turn % INTERVAL ~= 1 or tried[me] and world.turn < tried[me] + world.rules.demand_cooldown then return end
  local others, odds = bullying.neutrals(me), {}
  for _, other in ipairs(others) do odds[other] = bullying.odds(me, other) end
  table.sort(others, function(a, b) return odds[a] > odds[b] end)
  for _, is_gamble in ipairs { false, true } do
    for _, other in ipairs(others) do
      for _, draft in ipairs(odds[other] >= WORTH_A_TRY and drafts(other) or {}) do
        local gain, _, veto = threat.weigh(other, { land = me, kind = draft.kind, province = draft.province })
        local is_promising = not veto and (gain > 0 or is_gamble and odds[other] >= sure and not tried[other])
        if is_promising and me:demand(other, draft.kind, { province = draft.province, turns = 1 }, reason) then
          tried[me], tried[other] = world.turn, world.turn
          return
        end
      end
    end
  end
end

--- Offers peace on the fair terms, if they give us land.
function bullying.cash_in(me, enemy, reason)
  local terms = { share = 100 }
  for _, clause in ipairs(me:relation(enemy) == "war" and me:clauses(enemy, terms) or {}) do
    if clause.province and clause.taker == me then return me:offer(enemy, "peace", terms, reason) end
  end
end

--- Marches from our provinces on those of `enemy` beside them, wherever there are troops enough.
function bullying.storm(me, enemy, reason)
  for _, target in ipairs(enemy.provinces) do
    local needed = 2 * target.army + 1
    for _, base in ipairs(target.borders) do
      if base.owner == me and base.army >= needed and me:march(base, target, needed, nil, reason) then break end
    end
  end
end

return bullying

-- What a mission is worth for each turn that it takes, so that near and far, safe and risky compare.

local terrain = require "terrain"

local missions = {}

---@class Outcome
---@field chance number
---@field value number
---@field label string?

---@class Prospect
---@field outcomes Outcome[] What may be gained.
---@field turns number How long it takes.
---@field defeat number? The chance of being beaten.
---@field loss number? What a defeat destroys.
---@field recovery number? The turns that it takes to recover from one.
---@field turn_value number? What each of those turns would otherwise have earned. Default 1.

local function cost_of_defeat(prospect)
  return (prospect.loss or 0) + (prospect.recovery or 0) * (prospect.turn_value or 1)
end

--- Expected value per turn, and the terms that it is the sum of if `why` listens to `me`.
---@param prospect Prospect
---@param me Land?
---@return number value
---@return Term[]? terms
function missions.value(prospect, me)
  local turns, terms = math.max(1, prospect.turns), me and me.traced and {} or nil
  local risk = (prospect.defeat or 0) * cost_of_defeat(prospect)
  local expected = -risk
  for _, outcome in ipairs(prospect.outcomes) do
    local gain = outcome.chance * outcome.value
    expected = expected + gain
    if terms then terms[#terms + 1] = { label = outcome.label or "gain", value = gain / turns } end
  end
  if terms and risk ~= 0 then terms[#terms + 1] = { label = "risk of defeat", value = -risk / turns } end
  return expected / turns, terms
end

--- `missions.value` for a mission that either wins or is beaten, with no tables to build.
---@param chance number Of winning.
---@param value number
---@param loss number All that a defeat costs.
---@param turns number
---@return number
function missions.gamble(chance, value, loss, turns)
  return (chance * value - (1 - chance) * loss) / math.max(1, turns)
end

--- Two legs as one mission. The second happens only if the first is not beaten.
---@param first Prospect
---@param second Prospect
---@return Prospect
function missions.chain(first, second)
  local early = first.defeat or 0
  local late = (1 - early) * (second.defeat or 0)
  local outcomes = { table.unpack(first.outcomes) }
  for _, outcome in ipairs(second.outcomes) do
    outcomes[#outcomes + 1] = { label = outcome.label, chance = (1 - early) * outcome.chance, value = outcome.value }
  end
  local defeat, risk = early + late, early * cost_of_defeat(first) + late * cost_of_defeat(second)
  return {
    outcomes = outcomes,
    turns = first.turns + second.turns,
    defeat = defeat,
    loss = defeat > 0 and risk / defeat or 0,
  }
end

--- For an army that is too small: the own province where it can collect the troops that it lacks and
--- still reach its target soonest.
---@param me Land
---@param from Province Where the army stands.
---@param to Province Its target.
---@param lacking integer
---@param limit integer The most turns for both legs together.
---@param spare (fun(province: Province): integer)? What a province can give. Default: its whole garrison.
---@return Province? via
---@return integer? to_collect Turns for the first leg.
---@return integer? to_deliver Turns for the second.
function missions.collect(me, from, to, lacking, limit, spare)
  local reached, outward = terrain.from(me, from, limit - 1)
  local _, onward = terrain.from(me, to, limit - 1)
  local via, to_beat = nil, limit + 1
  for _, stop in ipairs(reached) do
    local turns = stop.owner == me and stop ~= from and stop ~= to and onward[stop] and outward[stop] + onward[stop]
    if turns and turns < to_beat and (spare and spare(stop) or stop.army) >= lacking then via, to_beat = stop, turns end
  end
  if via then return via, outward[via], onward[via] end
end

return missions

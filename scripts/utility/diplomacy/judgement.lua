-- What a land makes of itself and of others. The motives turn these into points.

local lands = require "toolkit.lands"
local price = require "toolkit.price"
local realm = require "toolkit.realm"
local strength = require "toolkit.strength"
local terrain = require "toolkit.terrain"

local floor, max, min = math.floor, math.max, math.min

local judgement = {}

local mights = {}

--- Call it before judging for another land, and after a province or gold may have changed hands.
function judgement.forget() mights = {} end

--- A land's strength, as it could be within a few turns. The answer stands until `judgement.forget`.
function judgement.might(land)
  mights[land] = mights[land] or max(1, floor(strength.of(land, strength.IN_A_CRISIS)))
  return mights[land]
end

function judgement.total_might(list, except)
  local total = 0
  for _, land in ipairs(list) do total = total + (land ~= except and judgement.might(land) or 0) end
  return total
end

--- Its might, and half that of all who might come to its aid.
function judgement.might_with_friends(land)
  return judgement.might(land) + (judgement.total_might(land.allies) + judgement.total_might(land.guarantors)) // 2
end

--- By how many percent the larger exceeds the smaller, up to 200. Negative if the larger is `theirs`.
function judgement.lead(ours, theirs)
  local percent = ours >= theirs and 100 * (ours - theirs) // max(1, theirs + 1)
    or -(100 * (theirs - ours) // max(1, ours + 1))
  return max(-200, min(200, percent))
end

function judgement.lead_over(me, other) return judgement.lead(judgement.might(me), judgement.might(other)) end

--- What it would demand of a land: of the provinces beside its own, the one worth most to it, but no capital.
---@return Province?
function judgement.prize(me, other)
  local best, to_beat = nil, 0
  for _, province in ipairs(select(2, terrain.front(me, { other }))) do
    local is_to_be_had = province.sovereign == other and not realm.is_seat(other, province)
    local value = is_to_be_had and price.of(me, province) or 0
    if value > to_beat then best, to_beat = province, value end
  end
  return best
end

--- Up to 150, for a land whose score is ahead of both ours and the average.
function judgement.envy(me, other)
  if other.score <= me.score then return 0 end
  local ahead = judgement.lead(other.score, max(me.score, world.total_score // #world.living))
  return max(0, min(150, 2 * ahead))
end

--- The lead over us of the mightiest neighbour that is neither an ally nor `except`.
function judgement.fear(me, except)
  local mightiest = 0
  for _, neighbour in ipairs(me.neighbours) do
    local might = neighbour ~= except and judgement.might(neighbour) or 0
    if might > mightiest and me:relation(neighbour) ~= "alliance" then mightiest = might end
  end
  return max(0, judgement.lead(mightiest, judgement.might(me)))
end

function judgement.can_reach(me, other) return lands.is_neighbour(me, other) or me:approaches(other)[1] ~= nil end

function judgement.percent_of_mines_undug(me)
  local room, dug = #me.provinces * world.rules.max_mines, 0
  for _, own in ipairs(me.provinces) do dug = dug + own.buildings.mine end
  return 100 * max(0, room - dug) // max(1, room)
end

--- What meeting a demand would cost, on the scale of the other motives.
function judgement.price_of_demand(me, demand)
  if demand.kind == "cede_province" then return #me.provinces == 1 and 1000 or 100 + 200 // max(1, #me.provinces) end
  if demand.gold then return min(200, 10 * demand.gold // max(1, me.income)) end
  if demand.troops then return 200 * max(0, demand.province.army - demand.troops) // (me.army + 1) end
  return 250
end

return judgement

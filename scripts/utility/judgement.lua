-- What a land makes of itself and of others. motives.lua turns these into scores.

local lands = require "toolkit.lands"
local terrain = require "toolkit.terrain"

local floor, max, min = math.floor, math.max, math.min

local judgement = {}

local remembered, mights = {}, {}

--- For what is asked again with each neighbour. The answer stands until `judgement.forget`.
local function once(find)
  return function(me)
    if remembered[find] == nil then remembered[find] = find(me) end
    return remembered[find]
  end
end

--- Call it before judging for another land, and after a province or gold may have changed hands.
function judgement.forget() remembered, mights = {}, {} end

local average_score = once(function()
  local total, living = 0, world.living
  for at = 1, #living do total = total + living[at].score end
  return total // #living
end)

--- A land's troops, and those that half its treasury would raise.
function judgement.might(land)
  local might = mights[land]
  if not might then
    might = land.army + land.gold // 2 // max(1, land:price("recruit")) * world.rules.troop_unit
    local prowess = lands.modded(land).prowess
    if prowess ~= 100 then might = floor(might * (prowess / 100)) end
    mights[land] = might
  end
  return might
end

function judgement.total_might(list, except)
  if not list[1] then return 0 end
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
  local percent = ours >= theirs and 100 * (ours - theirs) // (theirs + 1) or -(100 * (theirs - ours) // (ours + 1))
  return percent > 200 and 200 or percent < -200 and -200 or percent
end

function judgement.lead_over(me, other) return judgement.lead(judgement.might(me), judgement.might(other)) end

--- Up to 150, for a land whose score is ahead of both ours and the average.
function judgement.envy(me, other)
  if other.score <= me.score then return 0 end
  local ahead = judgement.lead(other.score, max(me.score, average_score()))
  return max(0, min(150, 2 * ahead))
end

--- The lead over us of the mightiest neighbour that is neither an ally nor `except`.
function judgement.fear(me, except)
  local worst = 0
  for _, neighbour in ipairs(me.neighbours) do
    if neighbour ~= except and me:relation(neighbour) ~= "alliance" then
      worst = max(worst, judgement.lead_over(neighbour, me))
    end
  end
  return worst
end

--- How many borders a land has with each of its neighbours.
---@return table<Land, integer>
function judgement.common_borders(me)
  local counts = {}
  for _, own in ipairs(me.provinces) do
    for _, other in ipairs(terrain.borders[own]) do
      local owner = other.owner
      if owner then counts[owner] = (counts[owner] or 0) + 1 end
    end
  end
  return counts
end

judgement.has_free_land_beside = once(function(me) return #terrain.frontier(me) > 0 end)

judgement.percent_of_mines_undug = once(function(me)
  local room, dug = #me.provinces * world.rules.max_mines, 0
  for _, own in ipairs(me.provinces) do dug = dug + own.buildings.mine end
  return 100 * max(0, room - dug) // max(1, room)
end)

--- What meeting a demand would cost, on the scale of the other motives.
function judgement.price_of_demand(me, demand)
  if demand.kind == "cede_province" then return #me.provinces == 1 and 1000 or 100 + 200 // #me.provinces end
  if demand.gold then return min(200, 10 * demand.gold // (me.income + 1)) end
  if demand.troops then return 200 * max(0, demand.province.army - demand.troops) // (me.army + 1) end
  return 250
end

--- What a peace would cost, in the war score's measure: percent of what the land is worth. A gain is below 0.
function judgement.price_of_peace(me, offer)
  local price, lost = 0, 0
  for _, province in ipairs(offer.provinces) do
    lost = lost + (province.owner == me and 1 or 0)
    price = price + (province.owner == me and 100 or -100) / #me.provinces
  end
  if lost == #me.provinces then return 1000 end
  if offer.gold then price = price + (offer.payer == me and 1 or -1) * offer.gold / (me.income + 1) end
  if offer.vassal then price = price + (offer.vassal == me and 50 or -50) end
  return math.ceil(price)
end

return judgement

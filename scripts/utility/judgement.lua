-- What a land makes of itself and of others. motives.lua turns these into scores.

local lands = require "toolkit.lands"
local levy = require "toolkit.levy"
local price = require "toolkit.price"
local realm = require "toolkit.realm"
local terrain = require "toolkit.terrain"
local settings = require "settings"

local floor, max, min = math.floor, math.max, math.min

-- Under a levy, gold counts only for the troops that so many turns could raise.
local TURNS_TO_ARM = 5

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

local average_score = once(function() return world.total_score // #world.living end)

--- A land's troops, and those that half its treasury would raise.
function judgement.might(land)
  local might = mights[land]
  if not might then
    local recruits = land.gold // 2 // max(1, land:price("recruit")) * world.rules.troop_unit
    if world.rules.levy > 0 and recruits > TURNS_TO_ARM * world.rules.levy_least then
      recruits = min(recruits, TURNS_TO_ARM * levy.rate(land))
    end
    might = land.army + recruits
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

function judgement.threatens(land, other)
  for _, demand in ipairs(land.sent_ultimatums) do
    if demand.other == other then return true end
  end
  return false
end

mod.on("ultimatum_refused", function(event)
  mod.storage.defiers = mod.storage.defiers or {}
  mod.storage.defiers[event.land] = event.other
end)

--- The land that last refused its ultimatum, while that is a ground for war.
---@return Land?
function judgement.defier(me)
  local defiers = mod.storage.defiers
  local other = defiers and defiers[me]
  if not other then return nil end
  if other.alive and me:relation(other) == "neutral" and me:has_ground(other) == "ultimatum" then return other end
  defiers[me] = nil
end

--- The lands that have a province beside its own which it claims.
judgement.claimed_from = once(function(me)
  local found = {}
  for _, own in ipairs(me.provinces) do
    for _, beside in ipairs(terrain.borders[own]) do
      local sovereign = beside.sovereign
      if sovereign and sovereign ~= me and me:claims(beside) then found[sovereign] = true end
    end
  end
  return found
end)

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
  local ahead = judgement.lead(other.score, max(me.score, average_score()))
  return max(0, min(150, 2 * ahead))
end

--- The two greatest leads over us among the neighbours that are not allies, and who has the first.
local function fears_of(me)
  local fears = { allies = me.allies, neighbours = me.neighbours, most = 0, next_most = 0 }
  for _, neighbour in ipairs(me.neighbours) do
    local lead = me:relation(neighbour) ~= "alliance" and judgement.lead_over(neighbour, me) or 0
    if lead > fears.most then
      fears.worst, fears.most, fears.next_most = neighbour, lead, fears.most
    elseif lead > fears.next_most then
      fears.next_most = lead
    end
  end
  return fears
end

--- The lead over us of the mightiest neighbour that is neither an ally nor `except`.
function judgement.fear(me, except)
  local fears = remembered[fears_of]
  if not fears or fears.allies ~= me.allies or fears.neighbours ~= me.neighbours then fears = fears_of(me) end
  remembered[fears_of] = fears
  return fears.worst == except and fears.next_most or fears.most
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
  local cost, lost = 0, 0
  for _, province in ipairs(offer.provinces) do
    lost = lost + (province.sovereign == me and 1 or 0)
    cost = cost + (province.sovereign == me and 100 or -100) / #me.provinces
  end
  if lost >= #me.provinces then return 1000 end
  if offer.gold then cost = cost + (offer.payer == me and 1 or -1) * offer.gold / (me.income + 1) end
  if offer.vassal then cost = cost + (offer.vassal == me and 50 or -50) end
  return math.ceil(cost)
end

--- Whether the toolkit prices an offer's terms for it.
function judgement.haggles() return true end

return judgement

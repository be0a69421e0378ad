-- The terms that a war has earned, and whether others are fair beside them.
-- Both sides work out the same terms, so what one proposes the other finds fair.

local price = require "price"
local realm = require "realm"
local threat = require "threat"
local worth = require "worth"

-- The share of a province's worth that counts when friends occupy it, and the share of friends' troops.
local BY_FRIENDS = 0.5
-- At a war score of 100: the share of the loser's free provinces that it stands to lose, and turns of its income.
local AT_RISK, INDEMNITY = 0.3, 10
-- One peace takes no more than this share of a land's worth.
local MOST_CEDED = 0.4
-- Under this war score, losses alone earn nothing. From the second, the loser may have to submit.
local A_LEAD, CRUSHING = 10, 40
-- Terms may be worse than its due by the first share and still be fair. Past the second, no wish for peace helps.
local LEEWAY, EXTORTION = 0.1, 0.5
-- Under these odds against it, a land cedes nothing in a war's first turns or in the game's last.
local OVERWHELMING, TO_RALLY, TO_HOLD_OUT = 3, 8, 10

local peace = {}

local function are_leaders(war, land, other)
  return war.attacker == land and war.defender == other or war.attacker == other and war.defender == land
end

--- The worth of what a peace between the two would give back to `land`.
local function occupied(land, enemy)
  local war, sum = land:war(enemy), 0
  for _, holder in ipairs(land.enemies) do
    local is_friend = are_leaders(war, land, enemy) and land:war(holder).id == war.id or holder.overlord == enemy
    local share = holder == enemy and 1 or is_friend and BY_FRIENDS
    for _, province in ipairs(share and holder.provinces or {}) do
      if province.sovereign == land then sum = sum + share * price.plain { province } end
    end
  end
  return sum
end

--- Its own force, and a share of that of each other land that fights the same enemy.
local function force(land, enemy)
  local troops = threat.force(land, enemy)
  for _, friend in ipairs(enemy.enemies) do
    if friend ~= land then troops = troops + BY_FRIENDS * threat.force(friend, enemy) end
  end
  return math.max(1, troops)
end

--- What the loser owes in land, and in gold. Ground that it could win back counts for less.
local function owed(winner, loser, lead)
  local war, score = winner:war(loser), math.max(0, winner:war_score(loser))
  local odds = force(winner, loser) / force(loser, winner)
  local is_hurt = lead > 0 or (war.losses[loser] or 0) > 0 or are_leaders(war, winner, loser)
  local gold = is_hurt and score >= A_LEAD and INDEMNITY * loser.income * score / 100 * math.min(1, odds) or 0
  if lead == 0 then return 0, gold end
  local at_risk = AT_RISK * price.plain(loser.provinces) * score / 100 * math.max(0, math.min(1, odds - 1))
  return lead * math.min(1, odds) + at_risk, gold
end

--- How much the winner wants a province next. Nil if it would be a stray patch on the map.
local function appeal(winner, province, taken, mainland, goal)
  local borders, is_held = realm.touches(winner, province, taken), province.owner == winner
  if borders == 0 and not is_held then return nil end
  local is_claimed = winner:claims(province)
  if borders == 0 and mainland[province] and not is_claimed then return nil end
  local standing = (province == goal and 8 or 0) + (is_claimed and 4 or 0) + (is_held and 2 or 0)
  return standing + borders / (#province.borders + 1)
end

--- Provinces up to a worth, outward from the winner's border. Each goes with all that it would cut off.
local function spoils(winner, loser, budget)
  local ceded, taken, open, mainland = {}, {}, {}, realm.mainland(loser)
  local own, goal, wishes = realm.provinces(loser), winner:war(loser).province, {}
  local function rate(provinces)
    for _, province in ipairs(provinces) do
      wishes[province] = open[province] and appeal(winner, province, taken, mainland, goal)
    end
  end
  for _, province in ipairs(own) do
    open[province] = not realm.is_seat(loser, province) and (province.owner == winner or province.owner == loser)
  end
  rate(own)
  while true do
    local best, to_beat = nil, -1
    for _, province in ipairs(own) do
      local wish = open[province] and wishes[province]
      if wish and wish > to_beat then best, to_beat = province, wish end
    end
    if not best then return ceded, budget end
    -- The last one may be a little more than is left.
    local alone = price.plain { best }
    local most = budget + alone / 4
    local lot = alone <= most and { best, table.unpack(realm.cut_off(best, taken)) } or { best }
    local cost = price.plain(lot)
    local fits = cost <= most
    for _, province in ipairs(lot) do fits = fits and open[province] end
    open[best] = false
    if fits then
      budget = budget - cost
      for _, province in ipairs(lot) do ceded[#ceded + 1], taken[province], open[province] = province, true, false end
      for _, province in ipairs(lot) do rate(province.borders) end
    end
  end
end

--- The terms that the war has earned whoever is winning it: `{}` if that is neither.
---@param me Land
---@param enemy Land
---@param share number? How much of its due the winner gets. Default 1.
---@return { provinces: Province[]?, gold: integer?, payer: Land?, vassal: Land? }
function peace.terms(me, enemy, share)
  share = share or 1
  local war, lead = me:war(enemy), occupied(enemy, me) - occupied(me, enemy)
  local winner, loser = me, enemy
  if lead < 0 or lead == 0 and me:war_score(enemy) < 0 then winner, loser = enemy, me end
  local land, gold = owed(winner, loser, math.abs(lead))
  local terms, left = {}, 0
  if land * share > 0 then
    local own = realm.provinces(loser)
    local budget = math.min(land * share, price.plain(own) * math.max(MOST_CEDED, 1 / #own))
    terms.provinces, left = spoils(winner, loser, budget)
    left = left + land * share - budget
  end
  if terms.provinces and not terms.provinces[1] then terms.provinces = nil end
  local is_crushed = land > 0 and winner:war_score(loser) * share >= CRUSHING
  if is_crushed and not winner.overlord and not loser.overlord then
    local is_the_goal = war.goal == "submission" and war.attacker == winner and war.defender == loser
    if is_the_goal or not terms.provinces and left >= price.of_freedom(loser) / 3 then return { vassal = loser } end
  end
  gold = math.floor(math.min(loser.gold // 2, gold * share + left))
  if gold > 0 and gold >= loser.income then terms.gold, terms.payer = gold, loser end
  return terms
end

--- What those terms are worth to a land: below 0 if it is losing.
---@param me Land
---@param enemy Land
---@return integer gold
---@return Term[] terms
function peace.due(me, enemy)
  local gold, terms = price.of_terms(me, enemy, peace.terms(me, enemy))
  return gold, terms
end

local function gives_land(me, offered)
  for _, province in ipairs(offered.provinces or {}) do
    if province.sovereign == me then return true end
  end
  return offered.vassal == me
end

--- Why it would give up no land now, whatever the war has earned.
local function reason_to_hold_on(me, enemy)
  if occupied(me, enemy) == 0 then return "none of its land is occupied" end
  local is_overwhelmed, left = force(enemy, me) >= OVERWHELMING * force(me, enemy), worth.turns_left()
  -- What is only occupied still counts at the end, unless all of it is.
  if left < TO_HOLD_OUT and (not is_overwhelmed or #me.provinces > left) then
    return "it need only hold out to the end"
  end
  local may_rally = not is_overwhelmed and world.turn - me:relation_since(enemy) < TO_RALLY
  return may_rally and "it may yet win back what it has lost" or nil
end

--- How much better a peace is for a land than the one that the war has earned.
---@param me Land
---@param enemy Land
---@param offered Offer|table
---@return integer surplus It is fair from 0 up, unless there is a veto.
---@return Term[] terms
---@return string? veto
function peace.weigh(me, enemy, offered)
  local due, gold, terms, veto = peace.due(me, enemy), price.of_terms(me, enemy, offered)
  local expected = math.floor(due - LEEWAY * math.abs(due))
  if expected ~= 0 then
    terms[#terms + 1] = { label = due > 0 and "what the war has won" or "what the war has lost", value = -expected }
  end
  if not veto and gold < 0 then
    veto = gives_land(me, offered) and reason_to_hold_on(me, enemy)
      or gold < math.min(0, due) * (1 + EXTORTION) and "the war has not earned such terms" or nil
  end
  return gold - expected, terms, veto
end

return peace

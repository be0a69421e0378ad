-- With whom to make peace, and whether terms are fair beside the settlement that the war has earned.
-- The engine drafts that settlement from the map, so both sides see the same. Whether to fight on is for each to judge.

local lands = require "lands"
local price = require "price"
local realm = require "realm"
local strength = require "strength"
local worth = require "worth"

-- Terms may be worse than its due by the first share and still be fair. Past the second, no wish for peace helps.
local LEEWAY, EXTORTION = 0.1, 0.5
-- Under these odds against it, a land cedes nothing in a war's first turns or in the game's last.
local OVERWHELMING, TO_RALLY, TO_HOLD_OUT = 3, 8, 10
-- A follower leaves its side only when this share of its land is occupied.
local DESPERATE = 0.5

local FAIR = { share = 100 }

local peace = {}

--- A war of so many lands is a great one.
peace.GREAT = 4

--- The two sides of a land's war with an enemy, each with its leader first.
---@param me Land
---@param enemy Land
---@return Land[] ours
---@return Land[] theirs
function peace.sides(me, enemy)
  local war = me:war(enemy)
  if lands.is_among(me, war.attackers) then return war.attackers, war.defenders end
  return war.defenders, war.attackers
end

--- Whether a peace between the two would end the war for all.
---@param me Land
---@param enemy Land
---@return boolean
function peace.leads(me, enemy)
  local ours, theirs = peace.sides(me, enemy)
  return ours[1] == me and theirs[1] == enemy
end

---@param war War
---@return boolean
function peace.is_great(war) return #war.attackers + #war.defenders >= peace.GREAT end

--- For each of its wars, those on the other side whom it fights, with their leader first.
---@param me Land
---@return Land[][]
function peace.foes(me)
  local wars, seen = {}, {}
  for _, enemy in ipairs(me.enemies) do
    if not seen[enemy] then
      local foes = {}
      for _, foe in ipairs((select(2, peace.sides(me, enemy)))) do
        if me:relation(foe) == "war" and not seen[foe] then foes[#foes + 1], seen[foe] = foe, true end
      end
      wars[#wars + 1] = foes
    end
  end
  return wars
end

--- For each of its wars, the enemy to treat with. A vassal leaves that to its overlord.
---@param me Land
---@return Land[]
function peace.parties(me)
  local parties = {}
  for _, foes in ipairs(peace.foes(me)) do
    local party = nil
    for _, foe in ipairs(foes) do party = party or foe.provinces[1] and foe end
    if party and not (me.overlord and me.overlord:relation(party) == "war") then parties[#parties + 1] = party end
  end
  return parties
end

--- The share of a land's worth that its enemies occupy.
---@param me Land
---@return number
function peace.occupied(me)
  local whole, held = 0, 0
  for _, province in ipairs(realm.provinces(me)) do
    whole, held = whole + province.richness + 1, held + (province.owner ~= me and province.richness + 1 or 0)
  end
  return held / math.max(1, whole)
end

--- Whether a land has lost so much, in a war that its side is losing, that it would leave its friends to fight on.
---@param me Land
---@param enemy Land
---@return boolean
function peace.is_desperate(me, enemy) return me:war_score(enemy) < 0 and peace.occupied(me) >= DESPERATE end

--- The strength of each side.
---@param me Land
---@param enemy Land
---@return number ours
---@return number theirs
function peace.balance(me, enemy)
  local function total(side)
    local troops = 1
    for _, land in ipairs(side) do troops = troops + (land.provinces[1] and strength.of(land) or 0) end
    return troops
  end
  local ours, theirs = peace.sides(me, enemy)
  return total(ours), total(theirs)
end

--- The terms that the war has earned whoever is winning it, for `me:offer`: `{}` in an even war.
---@param me Land
---@param enemy Land
---@param share number? How much of their due the winners get. Default 1.
---@return { share: integer? }
function peace.terms(me, enemy, share)
  local percent, is_contested = math.floor(100 * math.max(0, math.min(2, share or 1))), me:war_score(enemy) ~= 0
  return percent > 0 and (is_contested or me:clauses(enemy, FAIR)[1]) and { share = percent } or {}
end

--- What changes hands by right of war: all that the fair draft moves, and in place of that what is occupied, up to
--- a little more than the draft takes from the land.
local function earned_by(me, fair, clauses)
  local earned, allowance = {}, 0
  for _, clause in ipairs(fair) do
    if clause.kind ~= "gold" then earned[clause.province or clause.giver] = true end
    if clause.province and clause.giver == me then
      allowance = allowance + (1 + EXTORTION) * worth.lasting(clause.province)
    end
  end
  for _, clause in ipairs(clauses) do
    local province = clause.province
    if province and clause.giver == me then allowance = allowance - worth.lasting(province) end
  end
  for _, clause in ipairs(clauses) do
    local is_occupied = clause.province and clause.province.owner ~= clause.giver
    if is_occupied and (clause.giver ~= me or allowance >= 0) then earned[clause.province] = true end
  end
  return earned
end

local function due_by(me, enemy, fair)
  local gold, terms = price.of_terms(me, enemy, { share = FAIR.share, clauses = fair }, earned_by(me, fair, fair))
  return gold, terms
end

--- What the fair settlement is worth to a land: below 0 if it is losing.
---@param me Land
---@param enemy Land
---@return integer gold
---@return Term[] terms
function peace.due(me, enemy) return due_by(me, enemy, me:clauses(enemy, FAIR)) end

local function gives_land(me, clauses)
  for _, clause in ipairs(clauses) do
    if clause.giver == me and clause.kind ~= "gold" then return true end
  end
  return false
end

--- Why it would give up no land now, whatever the war has earned.
local function reason_to_hold_on(me, enemy)
  if peace.occupied(me) == 0 then return "none of its land is occupied" end
  local ours, theirs = peace.balance(me, enemy)
  local is_overwhelmed, left = theirs >= OVERWHELMING * ours, worth.turns_left()
  -- What is only occupied still counts at the end, unless all of it is.
  if left < TO_HOLD_OUT and (not is_overwhelmed or #me.provinces > left) then
    return "it need only hold out to the end"
  end
  local may_rally = not is_overwhelmed and world.turn - me:relation_since(enemy) < TO_RALLY
  return may_rally and "it may yet win back what it has lost" or nil
end

--- Why a land would not itself offer that share of the fair settlement.
---@param me Land
---@param enemy Land
---@param terms { share: integer? }
---@return string?
function peace.objection(me, enemy, terms)
  -- A draft is dear. It takes nothing from a winner of which nothing is occupied, and no capital that is not.
  if not terms.share or peace.occupied(me) == 0 and me:war_score(enemy) >= 0 then return nil end
  local reason, home = reason_to_hold_on(me, enemy), me.home
  if not reason and (not home or home.owner == me) then return nil end
  local clauses = me:clauses(enemy, terms)
  for _, clause in ipairs(clauses) do
    if clause.giver == me and clause.province and realm.is_seat(me, clause.province) then
      return "it will not give up its capital"
    end
  end
  return gives_land(me, clauses) and reason or nil
end

--- How much better a peace is for a land than the one that the war has earned.
---@param me Land
---@param enemy Land
---@param offered Offer|table
---@return integer surplus It is fair from 0 up, unless there is a veto.
---@return Term[] terms
---@return string? veto
function peace.weigh(me, enemy, offered)
  local fair = me:clauses(enemy, FAIR)
  local clauses = offered.clauses or me:clauses(enemy, offered)
  local due = due_by(me, enemy, fair)
  local gold, terms, veto, is_sale = price.of_terms(me, enemy, offered, earned_by(me, fair, clauses))
  local expected = math.floor(due - LEEWAY * math.abs(due))
  if expected ~= 0 then
    terms[#terms + 1] = { label = due > 0 and "what the war has won" or "what the war has lost", value = -expected }
  end
  -- No wish for peace makes up for land that is sold too cheaply.
  local is_unearned = is_sale and gold <= due or gold < math.min(0, due) * (1 + EXTORTION)
  veto = veto or gold < 0 and gives_land(me, clauses) and reason_to_hold_on(me, enemy)
    or is_unearned and "the war has not earned such terms" or nil
  return gold - expected, terms, veto
end

return peace

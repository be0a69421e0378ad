-- Whether a threat of war is real, who would fight on each side, and whether to give in.

local choose = require "choose"
local lands = require "lands"
local price = require "price"
local realm = require "realm"
local record = require "record"
local strength = require "strength"

-- The share of its force that each kind of friend is expected to bring. One with no common border brings less.
local PLEDGED, BOUND, ASKED, FROM_AFAR = 0.9, 0.6, 0.25, 0.5
-- A war is not lost at the first of these odds against, and surely at the second.
local BEARABLE, HOPELESS = 1.3, 3.5
-- The chance that a refusal brings war: for a bare threat, and with so many times the target's army at the border.
local BARE, MASSED, ENOUGH = 0.15, 0.85, 2
-- Turns of its income: what giving in costs a land in pride, and what even a short war costs it.
local PRIDE, SHORT_WAR = 2, 10
-- For how many turns a land that gave in will not do so again.
local SMARTING = 40

local threat = {}

--- Whether the issuer is free to attack the target, and could reach it.
---@param issuer Land
---@param target Land
---@return boolean
---@return string? why_not
function threat.is_real(issuer, target)
  if not issuer:can("declare_war", target) then return false, issuer.name .. " is not free to attack it" end
  if lands.is_neighbour(issuer, target) or issuer:approaches(target)[1] then return true end
  return false, issuer.name .. " cannot reach it"
end

--- The troops that a land has or could soon raise, less those that its wars with others tie down.
---@param land Land
---@param against Land?
---@return number
function threat.force(land, against) return strength.free(land, against, strength.IN_A_CRISIS) end

local function side_of(land, enemy, allies_share, terms, sign)
  local total, counted = 0, { [enemy] = true }
  local function count(friends, share, role)
    for _, friend in ipairs(friends) do
      local relation = not counted[friend] and friend:relation(enemy)
      if friend == land and relation or relation == "war" or relation == "neutral" then
        local is_near = friend == land or lands.is_neighbour(friend, enemy) or lands.is_neighbour(friend, land)
        local troops = math.floor(threat.force(friend, enemy) * share * (is_near and 1 or FROM_AFAR))
        total, counted[friend] = total + troops, true
        terms[#terms + 1] = { label = friend.name .. role, value = sign * troops }
      end
    end
  end
  count({ land }, 1, "")
  count(land.vassals, 1, ", a vassal")
  count(land:backers(enemy), PLEDGED, ", a backer")
  count({ land.overlord }, PLEDGED, ", the overlord")
  if sign < 0 then count(land.guarantors, BOUND, ", a guarantor") end
  count(land.allies, allies_share, ", an ally")
  return total
end

--- The troops that could come on each side, if one land attacked another.
---@param attacker Land
---@param defender Land
---@return integer attack
---@return integer defence
---@return Term[] terms One for each land: above 0 for the attacker's side.
function threat.sides(attacker, defender)
  local terms = {}
  local attack = side_of(attacker, defender, ASKED, terms, 1)
  return attack, side_of(defender, attacker, BOUND, terms, -1), terms
end

--- The chance that a refusal brings war. Troops at the border raise it, and each earlier bluff quarters it.
local function earnestness(issuer, me)
  local massed = 0
  for _, province in ipairs(issuer.provinces) do
    if realm.touches(me, province) > 0 then massed = massed + province.army end
  end
  local chance = BARE + (MASSED - BARE) * math.min(1, massed / math.max(1, ENOUGH * me.army))
  return chance / (1 << 2 * math.min(10, record.times("bluffed", issuer)))
end

local function objection(me, demand)
  local is_real, why_not = threat.is_real(demand.land, me)
  if not is_real then return why_not end
  if demand.kind == "cede_province" and realm.is_seat(me, demand.province) then
    return "it will not give up its capital"
  end
  if demand.gold and demand.gold - (demand.paid or 0) > me.gold then return "it has not that much gold" end
  return record.times("yielded", me, SMARTING) > 0 and "it has given in once already" or nil
end

--- What a land saves by meeting an ultimatum. An issuer can ask it of a demand that it has yet to make.
---@param me Land The target.
---@param demand Ultimatum|table
---@return integer gold Above 0 if giving in is cheaper than refusing.
---@return Term[] terms
---@return string? veto
function threat.weigh(me, demand)
  local issuer, cost = demand.land, price.of_demand(me, demand)
  local attack, defence = threat.sides(issuer, me)
  local odds = attack / math.max(1, defence)
  local defeat = math.max(0, math.min(1, (odds - BEARABLE) / (HOPELESS - BEARABLE)))
  -- A lost war costs what was asked and more, but a winner too takes only so much.
  local ruin = math.min(3 * cost, price.of_freedom(me) * math.min(1, odds / 8)) + SHORT_WAR * me.income
  local option = choose.summed { terms = {
    { label = "the war that it would lose", value = math.floor(earnestness(issuer, me) * defeat * (cost + ruin)) },
    { label = "what is asked", value = -cost },
    { label = "pride", value = -PRIDE * math.max(1, me.income) },
    { label = "more demands would follow", value = -cost * record.times("extorted", issuer) },
  } }
  return option.score, option.terms, objection(me, demand)
end

return threat

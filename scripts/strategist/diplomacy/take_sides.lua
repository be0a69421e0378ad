-- Backing a side in the crisis of others. To back a land is to promise to fight for it.

local lands = require "toolkit.lands"
local promises = require "toolkit.promises"
local assess = require "diplomacy.assess"
local decisions = require "decisions"
local motives = require "diplomacy.motives"
local settings = require "settings"

local clamp, might = assess.clamp, assess.might

-- An ally that makes a threat is owed this share of what is owed to one that is threatened.
local OWED_TO_A_BULLY = 0.85
-- A threat from a land of half its might changes none of its plans.
local TRIFLING = -1

local take_sides = {}

local function is_threatened(side, enemy)
  for _, demand in ipairs(side.ultimatums) do
    if demand.land == enemy then return true end
  end
  return false
end

--- A land's might, and that of the friends whom it can count on in this crisis.
local function camp(side, enemy)
  return might(side) + (is_threatened(side, enemy) and assess.backing or assess.support)(side, enemy)
end

local is_bound = promises.protects

local BACK = motives.deed("back", "back", {
  motives.standing("the risk of war", function(_, _, weights) return -50 * weights.peace end),
  motives.trust("our word", function(me, side, weights, enemy)
    if not is_bound(me, side) then return 0 end
    return settings.diplomacy.loyalty * weights.honour * (is_threatened(side, enemy) and 1.2 or OWED_TO_A_BULLY)
  end),
  motives.plain("it is our vassal", function(me, side) return side.overlord == me and 60 end),
  motives.opportunity("the balance of forces", function(me, side, weights, enemy)
    local odds = assess.odds(might(me) + might(side) + assess.backing(me, enemy) / 2, camp(enemy, side))
    return odds < 0 and 35 * weights.caution * odds or 10 * math.min(odds, 1)
  end),
  motives.restraint("it needs no help", function(_, side, _, enemy)
    return -50 * clamp(assess.odds(might(side), camp(enemy, side)), 0, 1)
  end),
  motives.stop_the_enemy,
  motives.opinion(0.3, -30, 25),
  motives.old_scores_with_enemy,
  motives.hands_full,
  motives.weary(-0.4),
  motives.plain("the war is far away", function(me, side, _, enemy)
    return not (lands.is_neighbour(me, enemy) or lands.is_neighbour(me, side)) and -15
  end),
  motives.attitude(-1),
  motives.nerve,
})

local function is_concerned(me, side, enemy)
  return is_bound(me, side) or lands.is_neighbour(me, enemy) and is_threatened(side, enemy)
    or decisions.back:points(me, side, enemy) > 0
end

local function opponent_in(me, demand)
  local issuer, target = demand.land, demand.other
  if target == me then return demand.is_fair and assess.edge(issuer, me) > TRIFLING and issuer end
  if lands.is_among(me, target:backers(issuer)) then return issuer end
  return lands.is_among(me, issuer:backers(target)) and (target:backers(issuer)[1] or target)
end

--- The land that a crisis may soon have it fight: one that threatens it, or the other side of one that it backs.
---@param me Land
---@return Land?
function take_sides.opponent(me)
  local memory = me.memory
  local defied = memory.defied
  if defied and world.turn <= defied.turn + 1 and me:relation(defied.land) == "neutral" then return defied.land end
  memory.defied = nil
  if not (me.ultimatums[1] or memory.crises) then return nil end
  for _, demand in ipairs(world.ultimatums) do
    local other = demand.deadline - world.turn <= world.rules.ultimatum_turns and opponent_in(me, demand)
    if other then return other end
  end
end

--- Weigh a side when the crisis begins, and again whenever somebody joins the other. Notes its opponents in `seen`.
local function consider(me, demand, side, enemy, seen)
  if not is_concerned(me, side, enemy) then return end
  local key, before = ("%d %s"):format(demand.id, side.id), me.memory.crises or {}
  seen[key] = #enemy:backers(side)
  if seen[key] <= (before[key] or -1) or not me:can("back", side, enemy) then return end
  local agreed, reason = BACK:decide(me, side, enemy)
  if agreed then me:back(side, enemy, reason) end
end

---@param me Land
function take_sides.turn(me)
  if not (settings.use.backing and (world.ultimatums[1] or me.memory.crises)) then return end
  local seen = {}
  for _, demand in ipairs(world.ultimatums) do
    if demand.land ~= me and demand.other ~= me then
      consider(me, demand, demand.other, demand.land, seen)
      consider(me, demand, demand.land, demand.other, seen)
    end
  end
  me.memory.crises = next(seen) and seen or nil
end

return take_sides

-- Giving in to an ultimatum, or not.

local choose = require "toolkit.choose"
local price = require "toolkit.price"
local threat = require "toolkit.threat"
local assess = require "diplomacy.assess"
local motives = require "diplomacy.motives"
local settings = require "settings"

local answer_demands = {}

--- How much dearer a refusal would be than giving in, in percent of what is asked. Nil if it would never give in.
---@param land Land
---@param demand Ultimatum|table It may be one that has yet to be made.
---@return number?
function answer_demands.fear(land, demand)
  local saving, _, veto = threat.weigh(land, demand)
  if veto then return nil end
  return assess.clamp(100 * saving / (price.of_demand(land, demand) + land.income + 1), -150, 100)
end

-- What it would cost to refuse is reckoned in gold, with all who would fight on each side.
local WEIGH = motives.deed("comply", "give in to", {
  motives.standing("pride", function(_, _, weights) return -25 * weights.attack / weights.caution end),
  motives.threat("the war against the price", function(me, _, _, demand) return answer_demands.fear(me, demand) end),
  motives.weary(0.3),
  motives.grudges("old scores", function(me, issuer) return math.max(-25, 0.2 * me:opinion(issuer)) end),
  motives.attitude(-1),
  motives.nerve,
})

local function weigh(me, demand)
  local gold, terms, veto = threat.weigh(me, demand)
  local reckoning = { label = "give in, in gold", other = demand.land, score = gold, terms = terms, veto = veto }
  choose.show(me, "reckons up the threat from", reckoning, gold > 0 and not veto)
  veto = veto or select(2, me:can("comply", demand.land))
  if veto then return false, veto end
  return WEIGH:decide(me, demand.land, demand)
end

--- The last turn leaves the longest to arm, and things may yet change. But it will not be kept in a crisis
--- for longer than is usual, and gold that is to be paid is paid before it has been spent on arms.
local function is_time_to_answer(me, demand)
  return demand.deadline == world.turn or world.turn >= demand.turn + world.rules.ultimatum_turns
    or demand.gold and (answer_demands.fear(me, demand) or 0) > 0
end

---@param me Land
function answer_demands.turn(me)
  for _, demand in ipairs(me.ultimatums) do
    local issuer = demand.land
    if is_time_to_answer(me, demand) and me:can("refuse", issuer, "ultimatum") then
      local agreed, reason = false, nil
      if settings.use.concessions then agreed, reason = weigh(me, demand) end
      if agreed then me:comply(issuer, reason) else me:refuse(issuer, "ultimatum", nil, reason) end
      -- It stays on its guard until the issuer has had its turn.
      if not agreed and demand.is_fair and assess.edge(issuer, me) > 0 then
        me.memory.defied = { land = issuer, turn = world.turn }
      end
    end
  end
end

return answer_demands

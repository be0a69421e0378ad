-- The kinds of ultimatum that a classic land issues.

local difficulties = require "modding.difficulties"
local price = require "toolkit.price"
local realm = require "toolkit.realm"
local strength = require "toolkit.strength"
local wishes = require "modding.wishes"

local demands = {}

local kinds, names = {}, {}
demands.kinds = kinds

--- `demand(me, target)` gives the order's kind and terms, or nothing if it has no demand to make.
function demands.add(name, demand)
  if not kinds[name] then
    names[#names + 1] = name
    kinds[name] = { count = mod.counter("ultimatum", name) }
  end
  kinds[name].demand = demand
end

--- Of the target's provinces on which we could march, the one worth most. One with no worth is passed over.
local function best_approach(me, target, worth)
  local best, to_beat = nil, -math.huge
  for _, province in ipairs(me:approaches(target)) do
    local value = worth(province)
    if value and value > to_beat then best, to_beat = province, value end
  end
  return best
end

--- Down to its first two digits, as a diplomat would put it.
local function round_figure(amount)
  local step = 1
  while amount >= 100 * step do step = step * 10 end
  return math.floor(amount / step) * step
end

demands.add("reduce_army", function(me, target)
  local strategy = difficulties.level.strategy
  local province = best_approach(me, target, function(facing)
    return facing.army > me.army * strategy.menace and facing.army
  end)
  if not province then return nil end
  return "reduce_army", { province = province, troops = round_figure(province.army * strategy.reduce_army_share) }
end)

demands.add("pay_gold", function(_, target)
  local strategy = difficulties.level.strategy
  local gold = math.min(target.gold * strategy.tribute_share, target.income * strategy.tribute_incomes)
  gold = round_figure(math.max(1, target.income, gold))
  -- A demand that cannot be met gives no ground for war.
  return gold <= target.gold and "pay_gold" or nil, { gold = gold }
end)

demands.add("cede_province", function(me, target)
  local province = best_approach(me, target, function(facing)
    local is_natural = realm.touches(me, facing) > 0 or me:claims(facing)
    return is_natural and facing.sovereign == target and not realm.is_seat(target, facing) and price.of(me, facing)
  end)
  return province and "cede_province", { province = province }
end)

demands.add("submit", function(me, target)
  local is_overawed = strength.of(me) > strength.of(target) * difficulties.level.strategy.overawes
  return is_overawed and "submit" or nil
end)

--- An ultimatum that stands, as a plan keeps it.
function demands.copy(sent)
  return {
    kind = sent.kind, province = sent.province, troops = sent.troops, gold = sent.gold, deadline = sent.deadline,
  }
end

function demands.was_issued(plan) return type(plan.ultimatum) == "table" and plan.ultimatum.deadline ~= nil end

function demands.was_refused(plan) return demands.was_issued(plan) and plan.ultimatum.refused end

local function standing(me, target)
  for _, sent in ipairs(me.sent_ultimatums) do
    if sent.other == target then return demands.copy(sent) end
  end
end

local function send(me, target, kind, given)
  local terms = { turns = math.max(1, math.floor(difficulties.level.strategy.ultimatum_turns)) }
  for key, value in pairs(given) do terms[key] = value end
  kind, terms.kind = kind or terms.kind, nil
  if me:can("demand", target, kind, terms) and not wishes.objection("demand", me, target, kind) then
    me:demand(target, kind, terms)
  end
end

local function try(me, target, name)
  local kind, terms = kinds[name].demand(me, target)
  if type(kind) == "table" then kind, terms = kind.kind, kind.terms or kind end
  if kind then send(me, target, kind, terms or {}) end
  local issued = standing(me, target)
  if issued then kinds[name].count() end
  return issued
end

--- Draw a kind by weight, and again without it for as long as it has nothing to demand.
local function draw(me, target)
  local weights, left = difficulties.level.demands, { table.unpack(names) }
  while true do
    local total = 0
    for _, name in ipairs(left) do total = total + weights[name] end
    if total <= 0 then return nil end
    local roll, at = me:roll("demand " .. #left, target) * total, 1
    while at < #left and roll >= weights[left[at]] do roll, at = roll - weights[left[at]], at + 1 end
    local issued = try(me, target, table.remove(left, at))
    if issued then return issued end
  end
end

--- Issue the plan's ultimatum, and give its terms; nil if there is nothing to demand.
function demands.issue(me, plan)
  local target, wanted = plan.target, plan.ultimatum
  if type(wanted) == "table" then send(me, target, nil, wanted) end
  return standing(me, target) or kinds[wanted] and try(me, target, wanted) or draw(me, target)
end

--- Say that a war with no ground is for the best province on the border, or else for submission.
function demands.state_goal(me, target)
  local province = best_approach(me, target, function(facing)
    return facing.sovereign == target and not realm.is_seat(target, facing) and facing.richness
  end)
  local goal, terms = province and "province" or "submission", { province = province }
  if me:can("state_goal", target, goal, terms) then me:state_goal(target, goal, terms) end
end

local GRIEVANCES = { pay_gold = "its demand for gold was refused", submit = "its demand for submission was refused" }

--- The reason for the war that follows a refusal.
function demands.grievance(ultimatum)
  if ultimatum.province then return ("its ultimatum over %s was refused"):format(ultimatum.province.name) end
  return GRIEVANCES[ultimatum.kind] or "its ultimatum was refused"
end

return demands

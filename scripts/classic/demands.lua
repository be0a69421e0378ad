-- The kinds of ultimatum that a classic land issues.

local difficulties = require "difficulties"
local price = require "toolkit.price"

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

local function best_approach(me, target, worth)
  local best
  for _, province in ipairs(me:approaches(target)) do
    if worth(province) and (not best or worth(province) > worth(best)) then best = province end
  end
  return best
end

demands.add("reduce_army", function(me, target)
  local province = best_approach(me, target, function(each) return each.army > 0 and each.army end)
  if not province then return nil end
  local strategy = difficulties.level.strategy
  local most = math.floor(strategy.reduce_army_to)
  local troops = province.army > most and most or math.floor(province.army * strategy.reduce_army_share)
  return "reduce_army", { province = province, troops = troops }
end)

demands.add("pay_gold", function(_, target)
  local strategy = difficulties.level.strategy
  local gold = math.min(target.gold * strategy.tribute_share, target.income * strategy.tribute_incomes)
  gold = math.max(1, target.income, math.floor(gold))
  -- A demand that cannot be met gives no ground for war.
  if gold > target.gold then return nil end
  return "pay_gold", { gold = gold }
end)

demands.add("cede_province", function(me, target)
  local province = best_approach(me, target, function(each)
    if each == target.capital or each.sovereign ~= target then return nil end
    return price.of(me, each)
  end)
  return province and "cede_province", { province = province }
end)

local function standing(me, target)
  for _, sent in ipairs(me.sent_ultimatums) do
    if sent.other == target then
      return { kind = sent.kind, province = sent.province, troops = sent.troops, gold = sent.gold,
        deadline = sent.deadline }
    end
  end
end

local function send(me, target, kind, given)
  local terms = { turns = math.max(1, math.floor(difficulties.level.strategy.ultimatum_turns)) }
  for key, value in pairs(given) do terms[key] = value end
  kind, terms.kind = kind or terms.kind, nil
  if world.rules.demand_cooldown == 0 or me:can("demand", target, kind, terms) then me:demand(target, kind, terms) end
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

function demands.grievance(ultimatum)
  if not ultimatum.province then return "its demand for gold was refused" end
  return ("its ultimatum over %s was refused"):format(ultimatum.province.name)
end

return demands

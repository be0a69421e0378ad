-- Checking the `memory` that a scenario gives a land, so that a test can begin in mid-plan.

local demands = require "habits.demands"
local machine = require "machine"

local FIELDS = { strategy = true, target = true, ultimatum = true, turns_left = true }
local TERMS = { kind = "string", province = "string", troops = "number", gold = "number", turns = "number" }

local function ids(pieces)
  local known = {}
  for _, piece in ipairs(pieces) do known[piece.id] = true end
  return known
end

local function unknown(what, name, known)
  if not known[name] then return ("there is no %s '%s'%s"):format(what, name, mod.hint(name, known)) end
end

local function check_terms(me, plan)
  local terms = {}
  for key, value in pairs(plan.ultimatum) do
    if type(value) ~= TERMS[key] or TERMS[key] == "number" and value % 1 ~= 0 then
      return unknown("term", key, TERMS) or ("ultimatum.%s cannot be %s"):format(key, value)
    end
    if key ~= "kind" then terms[key] = value end
  end
  local mistake = terms.province and unknown("province", terms.province, ids(world.provinces))
  if mistake then return mistake end
  plan.ultimatum.kind = plan.ultimatum.kind
    or terms.troops and "reduce_army" or terms.gold and "pay_gold" or "cede_province"
  if me:relation(plan.target) ~= "neutral" then return nil end
  local _, refusal = me:can("demand", plan.target, plan.ultimatum.kind, terms)
  -- A mod's ban is no mistake of the scenario's.
  if me:forbidden("demand", plan.target, plan.ultimatum.kind, terms) == refusal then return nil end
  return refusal and "the ultimatum cannot be issued: " .. refusal
end

local function check_ultimatum(me, plan)
  local kind = type(plan.ultimatum)
  if kind == "string" then return unknown("kind of ultimatum", plan.ultimatum, demands.kinds) end
  if kind == "table" then return check_terms(me, plan) end
  if kind == "number" then return "ultimatum must be true, false, a kind, or a table of terms" end
end

--- Gives what is wrong, if anything.
return function(me)
  local plan = me.memory
  for key in pairs(plan) do
    -- Other mods may keep their own keys here, so only one that looks like a slip is refused.
    local hint = not FIELDS[key] and mod.hint(key, FIELDS)
    local meant = hint and hint:match("did you mean '(.*)'")
    if meant and plan[meant] == nil then return ("unknown key '%s'%s"):format(key, hint) end
  end
  if plan.strategy == nil or plan.strategy == "idle" then
    plan.strategy = "idle"
    return plan.target and "a target needs a strategy, such as \"retreat\""
  end
  if plan.target == nil or plan.target == me.id then return "a strategy needs another land as its target" end
  local turns = plan.turns_left
  if turns ~= nil and (type(turns) ~= "number" or turns < 0 or turns % 1 ~= 0) then
    return "turns_left must be a whole number, 0 or more"
  end
  local mistake = unknown("strategy", plan.strategy, machine.states) or unknown("land", plan.target, ids(world.lands))
  if mistake then return mistake end

  plan.target, plan.turns_left = world.land(plan.target), turns and math.floor(turns)
  mistake = check_ultimatum(me, plan)
  if not mistake then machine.resume(me) end
  return mistake
end

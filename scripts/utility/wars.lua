-- Beginning a war: choosing an enemy, gathering an army, an ultimatum, and taking sides in those of others.

local choose = require "toolkit.choose"
local lands = require "toolkit.lands"
local within_reach = require "toolkit.within_reach"
local decisions = require "decisions"
local forces = require "forces"
local judgement = require "judgement"
local reasons = require "reasons"
local settings = require "settings"
local weighing = require "weighing"

local UNREADY = "its army is not ready"

local allowed, count, is_worth_it = weighing.allowed, weighing.count, weighing.is_worth_it

local wars = {}

local function war_on(me, other, weights)
  return allowed(me, weighing.option(me, "declare war", "war", other, weights), "declare_war", other)
end

--- Whether it has sent an ultimatum instead.
local function tries_a_threat(me, other, weights)
  local prize = judgement.prize(me, other)
  if not prize then return false end
  local option = weighing.option(me, "demand " .. prize.name, "demand", other, weights, "cede_province")
  allowed(me, option, "demand", other, "cede_province", { province = prize })
  if not is_worth_it(me, "weighs an ultimatum to", option) then return false end
  count.demand()
  local reason = reasons.why(me, "demand", other, weights, "cede_province")
  return me:demand(other, "cede_province", { province = prize }, reason)
end

local function back_down(me, other, weights)
  count["back down"]()
  me:back_down(other, reasons.why_not(me, "war", other, weights))
end

local function choose_a_war(me, weights, among)
  local options, floor = {}, settings.war_floor
  for _, other in ipairs(among) do
    if me:relation(other) == "neutral" then options[#options + 1] = war_on(me, other, weights) end
  end
  local wished = choose.best(options, floor)
  for _, option in ipairs(wished and options or {}) do
    if option.score > floor and not option.veto and not forces.is_ready(me, option.other) then option.veto = UNREADY end
  end
  local best = weighing.choose_a_land(me, "weighs a war", options, floor)
  if wished and not best then me.memory.prey = wished.other end
  return best, wished or best
end

function wars.consider(me, weights)
  local has_crises = true
  local standing, defier = has_crises and me.sent_ultimatums[1], has_crises and judgement.defier(me)
  if standing then
    -- It waits for the answer, and gathers its army meanwhile.
    me.memory.prey = standing.other or nil
    return
  end
  local among = defier and { defier } or decisions.war:widen(me, me.neighbours, within_reach)
  local best, wished = choose_a_war(me, weights, among)
  if defier and not wished then return back_down(me, defier, weights) end
  if not best or has_crises and not defier and tries_a_threat(me, best.other, weights) then return end
  count["declare war"]()
  me:declare_war(best.other, defier and "its ultimatum was refused" or reasons.why(me, "war", best.other, weights))
end

local function concerns(me, side, enemy)
  return me:relation(side) == "alliance" or lands.is_among(side, me.guarantees) or lands.is_neighbour(me, enemy)
    or decisions.back:points(me, side, enemy) > 0
end

function wars.take_sides(me, weights)
  for _, demand in ipairs(world.ultimatums) do
    local options = {}
    for side, enemy in pairs { [demand.other] = demand.land, [demand.land] = demand.other } do
      if side ~= me and enemy ~= me and concerns(me, side, enemy) and me:can("back", side, enemy) then
        options[#options + 1] = weighing.option(me, "back", "back", side, weights, enemy)
        options[#options].enemy = enemy
      end
    end
    local best = choose.one(me, "weighs taking a side", options)
    if best then
      count.back()
      me:back(best.other, best.enemy, reasons.why(me, "back", best.other, weights, best.enemy))
    end
  end
end

return wars

-- What the gold buys: whatever pays for itself soonest, and with what is left over, points of score.

local choose = require "toolkit.choose"
local worth = require "toolkit.worth"
local decisions = require "decisions"
local expand = require "expand"
local research = require "research"
local settings = require "settings"
local stances = require "stances"

local MOST_PURCHASES = 12
-- The longest that a purchase may take to pay for itself, in turns.
local PATIENCE = { peace = 60, war = 12 }
-- The first lab is reckoned to add this share to the income, the second half as much, and so on.
local LAB_YIELD = 0.2
-- Turns of income kept for troops: before any slow investment, and before buildings that bring only score.
local WAR_CHEST, RESERVE = 2, 4
-- What a point of a mod's motive adds to the percent of its price that a purchase returns each turn.
local POINT = 0.1

local BUILDINGS, BUILD = { "mine", "lab", "barracks", "fort" }, decisions.build

local counters = {}
for _, name in ipairs(BUILDINGS) do counters[name] = mod.counter("economy", name) end

local invest = {}

---@class Purchase: Option
---@field gain number Gold each turn.
---@field cost number
---@field decision Decision
---@field check (fun(option: Purchase): "free"|"affordable"|"dear"|"out of reach")? Default: by its cost.
---@field may_be_free boolean? Whether it might need only troops that we have.

local function label(option) return ("a %s in %s"):format(option.building, option.province.name) end

local function build(me, option)
  counters[option.building]()
  return me:build(option.province, option.building)
end

local function most_of(name) return name == "mine" and world.rules.max_mines or 1 end

--- What a building would add to the income, given the labs that the land has.
local function gain_of(me, weights, own, name, labs)
  if name == "mine" then
    return own.richness / 2 * (100 + me.modifiers.income + own.modifiers.income) / 100 * weights.build
  end
  return name == "lab" and me.researching and me.income * LAB_YIELD / (labs + 1) * weights.research or 0
end

--- The best mine, the next lab, and whatever mods' motives are for or against.
local function offer_buildings(me, weights, options)
  local most_mines, mine, best, labs, site, swayed = most_of("mine"), nil, 0, 0, nil, {}
  for _, own in ipairs(me.provinces) do
    local built = own.buildings
    local mines, has_lab = built.mine, built.lab > 0
    for at = 1, BUILD[1] and #BUILDINGS or 0 do
      local name = BUILDINGS[at]
      if built[name] < most_of(name) and BUILD:points(me, own, name) ~= 0 then
        swayed[#swayed + 1] = { own, name }
        mines, has_lab = name == "mine" and most_mines or mines, has_lab or name == "lab"
      end
    end
    local rate = mines < most_mines and own.richness * (100 + own.modifiers.income) / (mines + 1) or 0
    if rate > best then mine, best = own, rate end
    labs = labs + built.lab
    if not has_lab and (not site or own == me.capital) then site = own end
  end
  local function offer(own, name)
    options[#options + 1] = {
      province = own, building = name, gain = gain_of(me, weights, own, name, labs), cost = me:price(name, own),
      decision = BUILD, label = label, act = build,
    }
  end
  if mine then offer(mine, "mine") end
  if site and me.researching and settings.use.economy then offer(site, "lab") end
  for _, each in ipairs(swayed) do offer(each[1], each[2]) end
end

local function state_of(me, option)
  if option.check then return option.check(option) end
  return me.gold >= option.cost and "affordable" or "dear"
end

--- Make the best purchase. If that is too dear, save for it, and meanwhile take only what is free.
---@return boolean bought
---@return boolean saving
local function buy_best(me, options, patience)
  for _, option in ipairs(options) do
    option.score = 100 * option.gain / math.max(1, option.cost)
    if option.decision[1] then option.decision:sway(me, option, POINT, option.province, option.building) end
  end
  local floor, saving, best = 100 / math.max(1, patience), false
  repeat
    best = choose.best(options, floor)
    local state = best and (saving and not best.may_be_free and "dear" or state_of(me, best))
    if state == "out of reach" then
      best.veto = "the distance"
    elseif state == "dear" or state == "affordable" and saving then
      best.veto, saving = saving and "saving for something better" or "a lack of gold", true
    end
  until not best or not best.veto
  if me.traced then choose.report(me, "chooses what to buy", options, { best }, floor) end
  return best ~= nil and best.act(me, best), saving
end

--- Every building is a point of score. Forts come last, since they serve whoever holds them.
local function build_for_score(me, reserve, ending)
  for _, name in ipairs(ending and { "fort", "barracks", "lab", "mine" } or { "barracks", "lab" }) do
    local most = most_of(name)
    for _, own in ipairs(me.provinces) do
      if own.buildings[name] < most and BUILD:points(me, own, name) >= 0 then
        if me.gold - me:price(name, own) < reserve then break end
        build(me, { province = own, building = name })
      end
    end
  end
end

---@param me Land
---@param stance Stance
---@param weights Temperament
---@param forces fun(): Forces
function invest.turn(me, stance, weights, forces)
  local left, pressed = worth.turns_left(), #me.enemies > 0 and stance ~= "finish"
  local patience = math.min(left, pressed and PATIENCE.war or PATIENCE.peace)
  research.turn(me, weights, patience)
  if me.enemies[1] and forces().besieged then
    me:note("saves its gold for a province that it cannot yet hold")
    return
  end
  local frontier, can_settle = expand.frontier(me)
  -- Only the race for free land is worth a thought in every turn.
  if #frontier == 0 and world.turn % 2 == 1 then return end
  local chest = stance ~= "opening" and #me.neighbours > 0 and me.income * WAR_CHEST * weights.caution or 0
  local bought, saving
  for _ = 1, MOST_PURCHASES do
    local options = {}
    offer_buildings(me, weights, options)
    if #frontier > 0 then expand.offer(forces(), options, frontier, can_settle) end
    bought, saving = buy_best(me, options, me.gold < chest and math.min(patience, PATIENCE.war) or patience)
    if not bought then break end
  end
  if not settings.use.economy then return end
  if stances.is_ending() then
    build_for_score(me, me.income * math.min(left // 4, RESERVE), true)
  elseif not saving and not pressed and world.turn % 4 == 0 then
    build_for_score(me, me.income * RESERVE, false)
  end
end

return invest

-- What the gold buys: whatever pays for itself soonest, and with what is left over, richer provinces.

local choose = require "toolkit.choose"
local goods = require "toolkit.goods"
local spending = require "toolkit.spending"
local worth = require "toolkit.worth"
local decisions = require "decisions"
local expand = require "expand"
local research = require "research"
local settings = require "settings"

local MOST_PURCHASES = 12
-- The longest that a purchase may take to pay for itself, in turns.
local PATIENCE = { peace = 60, war = 12 }
-- The first lab is reckoned to add this share to the income, the second half as much, and so on.
local LAB_YIELD = 0.2
-- Turns of income kept for troops: before any slow investment, and before developing provinces.
local WAR_CHEST, RESERVE = 2, 5
-- With no free land to race for, it spends once in so many turns. Otherwise it does so in every other turn, and in
-- each one while it has fewer provinces than this.
local INTERVAL, RACING = 6, 8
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
  local levels = option.building == "mine" and spending.mines(me, option.province, me.gold - me.income) or 1
  return me:build(option.province, option.building, { levels = levels })
end

local function most_of(name) return name == "mine" and world.rules.max_mines or 1 end

--- What a building would add to the income, given the labs that the land has.
local function gain_of(me, weights, own, name, labs)
  if name == "mine" then
    return own.richness / 2 * (100 + me.modifiers.income + own.modifiers.income) / 100 * weights.build
  end
  return name == "lab" and me.researching and me.income * LAB_YIELD / (labs + 1) * weights.research or 0
end

--- The buildings that mods' motives are for or against, and the provinces of the mines and of the labs among them.
local function swayed_sites(me)
  local sites, is_swayed = {}, {}
  for _, own in ipairs(BUILD[1] and me.provinces or {}) do
    for _, name in ipairs(own.sovereign == me and BUILDINGS or {}) do
      if own.buildings[name] < most_of(name) and BUILD:points(me, own, name) ~= 0 then
        sites[#sites + 1], is_swayed[name] = { province = own, building = name }, is_swayed[name] or {}
        is_swayed[name][own] = true
      end
    end
  end
  return sites, is_swayed.mine or {}, is_swayed.lab or {}
end

--- The best mine, the next lab, and whatever mods care about.
local function building_options(me, weights)
  local options, swayed_mines, swayed_labs = swayed_sites(me)
  local most, labs, best, mine_site, lab_site = most_of("mine"), 0, 0, nil, nil
  for _, own in ipairs(me.provinces) do
    local built, is_home = own.buildings, own.sovereign == me
    local rate = built.mine < most and own.richness * (100 + own.modifiers.income) / (built.mine + 1) or 0
    if rate > best and is_home and not swayed_mines[own] then mine_site, best = own, rate end
    if (not lab_site or own == me.capital) and built.lab == 0 and is_home and not swayed_labs[own] then
      lab_site = own
    end
    labs = labs + built.lab
  end
  if mine_site then options[#options + 1] = { province = mine_site, building = "mine" } end
  if lab_site and me.researching and settings.use.economy then
    options[#options + 1] = { province = lab_site, building = "lab" }
  end
  for _, option in ipairs(options) do
    local own, name = option.province, option.building
    option.gain, option.cost = gain_of(me, weights, own, name, labs), me:price(name, own)
    option.veto = me:forbidden("build", own, name) or goods.veto(me, name, own)
    option.decision, option.label, option.act = BUILD, label, build
  end
  return options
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

---@param me Land
---@param stance Stance
---@param weights Temperament
---@param forces fun(): Forces
function invest.turn(me, stance, weights, forces)
  local left, pressed = worth.turns_left(), #me.enemies > 0 and stance ~= "finish"
  local patience = math.min(left, pressed and PATIENCE.war or PATIENCE.peace)
  research.turn(me, weights, patience)
  -- Nothing that is bought after this turn will score in time.
  if left == world.rules.score_turns and settings.use.economy and not pressed then spending.develop(me, 0, BUILD) end
  local clock = world.turn + #me.id
  local frontier, can_settle = expand.frontier(me, clock % INTERVAL == 0)
  local is_racing = frontier[1] and (#me.provinces < RACING or clock % 2 == 0)
  if not is_racing and clock % INTERVAL ~= 0 then return end
  if me.enemies[1] and (forces().besieged or pressed and spending.is_at_great_war(me)) then
    return me:note("saves its gold for the war")
  end
  local chest = stance ~= "opening" and #me.neighbours > 0 and me.income * WAR_CHEST * weights.caution or 0
  local prospects, saving = frontier[1] and expand.prospects(forces(), frontier) or {}, false
  for _ = 1, MOST_PURCHASES do
    local options = building_options(me, weights)
    if prospects[1] then expand.offer(forces(), options, prospects, can_settle) end
    local bought
    bought, saving = buy_best(me, options, me.gold < chest and math.min(patience, PATIENCE.war) or patience)
    if not bought then break end
  end
  if not settings.use.economy or saving or pressed or me.ultimatums[1] then return end
  local in_time = left - world.rules.score_turns
  if in_time > 0 then spending.develop(me, me.income * math.min(RESERVE, in_time // INTERVAL), BUILD) end
end

return invest

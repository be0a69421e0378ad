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

--- How well a further mine would pay, as against one in another province.
local function mine_rate(own, most)
  local mines = own.buildings.mine
  return mines < most and own.richness * (100 + own.modifiers.income) / (mines + 1) or 0
end

--- Where the land could build. What mods' motives are for or against is listed apart, in `swayed`.
local function survey(me)
  local provinces, most, capital = me.provinces, most_of("mine"), me.capital
  local rates, all_labs, site, swayed, has_motives = {}, 0, nil, {}, BUILD[1]
  for at = 1, #provinces do
    local own = provinces[at]
    local rate, labs = mine_rate(own, most), own.buildings.lab
    local wants_lab = labs == 0
    if own.sovereign ~= me then
      rate, wants_lab = 0, false
    elseif has_motives then
      for _, name in ipairs(BUILDINGS) do
        if own.buildings[name] < most_of(name) and BUILD:points(me, own, name) ~= 0 then
          table.insert(swayed, { province = own, building = name })
          rate, wants_lab = name == "mine" and 0 or rate, wants_lab and name ~= "lab"
        end
      end
    end
    rates[at], all_labs = rate, all_labs + labs
    if wants_lab and (not site or own == capital) then site = own end
  end
  return { provinces = provinces, rates = rates, labs = all_labs, lab = site, swayed = swayed }
end

--- The best mine, the next lab, and whatever mods care about.
local function building_options(me, weights, sites)
  local options, rates, best = {}, sites.rates, 0
  local function offer(own, name)
    options[#options + 1] = {
      province = own, building = name, gain = gain_of(me, weights, own, name, sites.labs), cost = me:price(name, own),
      decision = BUILD, label = label, act = build,
    }
  end
  for at = 1, #rates do
    if rates[at] > best then sites.mine_at, best = at, rates[at] end
  end
  if best > 0 then offer(sites.provinces[sites.mine_at], "mine") end
  if sites.lab and me.researching and settings.use.economy then offer(sites.lab, "lab") end
  for at = 1, #sites.swayed do offer(sites.swayed[at].province, sites.swayed[at].building) end
  return options
end

--- Most purchases are mines, which change the prospects of their own province alone.
local function resurvey(me, sites, bought)
  if bought.building ~= "mine" or BUILD[1] then return survey(me) end
  sites.rates[sites.mine_at] = mine_rate(bought.province, most_of("mine"))
  return sites
end

local function state_of(me, option)
  if option.check then return option.check(option) end
  return me.gold >= option.cost and "affordable" or "dear"
end

--- Make the best purchase. If that is too dear, save for it, and meanwhile take only what is free.
---@return Purchase|false bought
---@return boolean saving
local function buy_best(me, options, patience)
  for _, option in ipairs(options) do
    option.score = 100 * option.gain / math.max(1, option.cost)
    if option.building then
      option.veto = me:forbidden("build", option.province, option.building)
        or goods.names[1] and goods.veto(me, option.building, option.province) or nil
    end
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
  return best ~= nil and best.act(me, best) and best, saving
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
  local clock, frontier, can_settle = world.turn + #me.id, expand.frontier(me)
  local is_racing = frontier[1] and (#me.provinces < RACING or clock % 2 == 0)
  if not is_racing and clock % INTERVAL ~= 0 then return end
  if me.enemies[1] and (forces().besieged or pressed and spending.is_at_great_war(me)) then
    return me:note("saves its gold for the war")
  end
  local chest = stance ~= "opening" and #me.neighbours > 0 and me.income * WAR_CHEST * weights.caution or 0
  local sites, saving = survey(me), false
  for _ = 1, MOST_PURCHASES do
    local options = building_options(me, weights, sites)
    if #frontier > 0 then expand.offer(forces(), options, frontier, can_settle) end
    local bought
    bought, saving = buy_best(me, options, me.gold < chest and math.min(patience, PATIENCE.war) or patience)
    if not bought then break end
    sites = resurvey(me, sites, bought)
  end
  if not settings.use.economy or saving or pressed or me.ultimatums[1] then return end
  local in_time = left - world.rules.score_turns
  if in_time > 0 then spending.develop(me, me.income * math.min(RESERVE, in_time // INTERVAL), BUILD) end
end

return invest

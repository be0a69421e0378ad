-- A lasting use for gold: mines, and richer provinces, at a rising price. In a great war it goes to the war.

local choose = require "choose"
local decisions = require "decisions"
local goods = require "goods"
local peace = require "peace"

-- The most that it buys in one call, and what a point of a mod's motive adds to a return, in percent of it.
local MOST_PURCHASES, POINT = 60, 1
-- One order adds at most one part in so many to a province's richness.
local STRIDE = 8
-- Gold is plentiful if it would pay so many times over.
local PLENTY = 4

local spending = {}

--- Whether four or more lands fight in its wars and those of one of its enemies.
---@param me Land
---@return boolean
function spending.is_at_great_war(me)
  for _, enemy in ipairs(me.enemies) do
    if #me.enemies + #enemy.enemies >= peace.GREAT then return true end
  end
  return false
end

--- How many mines to dig in a province with one order: all that it has room for, if gold is plentiful.
---@param me Land
---@param province Province
---@param gold number
---@return integer
function spending.mines(me, province, gold)
  local room = world.rules.max_mines - province.buildings.mine
  return gold >= PLENTY * room * me:price("mine", province) and math.min(room, MOST_PURCHASES) or 1
end

local function label(option)
  return (option.what == "mine" and "a mine in " or "develop ") .. option.province.name
end

--- The score is what it yields each turn, in percent of its price.
local function appraise(me, option, decision)
  local province, what = option.province, option.what
  local mines = province.buildings.mine
  local yield = what == "develop" and (2 + mines) / 2 or mines < world.rules.max_mines and province.richness / 2 or 0
  option.price, option.terms = yield > 0 and me:price(what, province) or 0, nil
  option.score = 100 * yield / math.max(1, option.price)
  if decision[1] then decision:sway(me, option, POINT * option.score / 100, province, what) end
  return option
end

--- Several levels in one order, as long as that hardly raises the price.
local function buy(me, option, gold)
  local province, levels = option.province, math.max(1, math.floor(gold / math.max(1, 2 * option.price)))
  if option.what == "mine" then return me:build(province, "mine", { levels = spending.mines(me, province, gold) }) end
  return me:develop(province, { levels = math.min(levels, 1 + province.richness // STRIDE, MOST_PURCHASES) })
end

--- Dig the mines and develop the provinces that repay it best, with the gold above a reserve. If the best is too
--- dear, save for it.
---@param me Land
---@param reserve number
---@param decision Decision? Whose motives count. Default: those for `build` that were added for every AI.
---@return integer purchases
function spending.develop(me, reserve, decision)
  local least = math.min(world.rules.develop_cost, world.rules.mine_cost)
  if me.gold - reserve < least or spending.is_at_great_war(me) then return 0 end
  local options = {}
  decision = decision or decisions.shared.build
  for _, own in ipairs(me.provinces) do
    if own.sovereign == me then
      local develop = appraise(me, { province = own, what = "develop", label = label }, decision)
      if own.buildings.mine < world.rules.max_mines then
        develop.twin = appraise(me, { province = own, what = "mine", label = label, twin = develop }, decision)
        options[#options + 1] = develop.twin
      end
      options[#options + 1] = develop
    end
  end
  local made = 0
  while made < MOST_PURCHASES do
    local best = choose.best(options)
    if not best or me.gold - best.price < reserve then break end
    if me.traced then choose.report(me, "spends what it can spare", { best }, { best }) end
    if not goods.veto(me, best.what, best.province) and buy(me, best, me.gold - reserve) then
      made = made + 1
      -- Each of the two makes the other pay better.
      for _, option in ipairs { best, best.twin } do appraise(me, option, decision) end
    else
      best.veto = "the rules"
    end
  end
  return made
end

return spending

-- A lasting use for gold: raising the richness of provinces, at a rising price. In a great war it goes to the war.

local choose = require "choose"
local decisions = require "decisions"
local goods = require "goods"
local peace = require "peace"

-- The most that it buys in one call, and what a point of a mod's motive adds to a return, in percent of it.
local MOST_PURCHASES, POINT = 60, 1

local spending = {}

--- Whether a land fights in a war of four or more lands.
---@param me Land
---@return boolean
function spending.is_at_great_war(me)
  for _, enemy in ipairs(me.enemies) do
    if peace.is_great(me:war(enemy)) then return true end
  end
  return false
end

local function label(option) return "develop " .. option.province.name end

--- The score is what it yields each turn, in percent of its price.
local function appraise(me, option, decision)
  local province = option.province
  option.price, option.terms = me:price("develop", province), nil
  option.score = 100 * (2 + province.buildings.mine) / 2 / math.max(1, option.price)
  if decision[1] then decision:sway(me, option, POINT * option.score / 100, province, "develop") end
  return option
end

--- Develop the provinces that repay it best, with the gold above a reserve. If the best is too dear, save for it.
---@param me Land
---@param reserve number
---@param decision Decision? Whose motives count. Default: those for `build` that were added for every AI.
---@return integer purchases
function spending.develop(me, reserve, decision)
  if me.gold - reserve < world.rules.develop_cost or spending.is_at_great_war(me) then return 0 end
  local options = {}
  decision = decision or decisions.shared.build
  for _, own in ipairs(me.provinces) do
    if own.sovereign == me then options[#options + 1] = appraise(me, { province = own, label = label }, decision) end
  end
  for made = 0, MOST_PURCHASES - 1 do
    local best = choose.best(options)
    if not best or me.gold - best.price < reserve or goods.veto(me, "develop") then return made end
    if me.traced then choose.report(me, "chooses what to develop", { best }, { best }) end
    if me:develop(best.province) then appraise(me, best, decision) else best.veto = "the rules" end
  end
  return MOST_PURCHASES
end

return spending

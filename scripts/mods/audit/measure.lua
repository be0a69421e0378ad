-- Strength, worth and reach, as the checks and the tricks see them.

local levy = require "toolkit.levy"

local measure = {}

-- Under a levy, a land's might counts the recruits of so many turns.
local TURNS_TO_ARM = 8

--- What a province adds to its sovereign's score, once its latest works have ripened.
---@param province Province
function measure.worth(province) return province.richness * (2 + province.buildings.mine) // 2 end

---@param provinces Province[]
function measure.worth_of_all(provinces)
  local worth = 0
  for _, province in ipairs(provinces) do worth = worth + measure.worth(province) end
  return worth
end

--- The troops that this much gold would buy.
function measure.troops_for(gold) return gold // math.max(1, world.rules.unit_cost) * world.rules.troop_unit end

--- Its troops, and those that it could soon raise.
---@param land Land
function measure.might(land)
  local most = world.rules.levy > 0 and TURNS_TO_ARM * levy.rate(land) or land.population
  return land.army + math.min(measure.troops_for(land.gold), most)
end

--- The provinces that a march of `land` could pass through or end in, if it set out from any of `starts`.
---@param land Land
---@param starts Province[]
---@param former table<Province, Land>? Owners to assume in the place of the present ones.
---@return table<Province, true>
function measure.reach(land, starts, former)
  local reached, waiting = {}, {}
  for at, province in ipairs(starts) do reached[province], waiting[at] = true, province end
  while waiting[1] do
    for _, beside in ipairs(table.remove(waiting).borders) do
      if not reached[beside] then
        reached[beside] = true
        local owner = former and former[beside] or beside.owner
        if beside.sea or owner == land or owner and land:relation(owner) == "alliance" then
          waiting[#waiting + 1] = beside
        end
      end
    end
  end
  return reached
end

return measure

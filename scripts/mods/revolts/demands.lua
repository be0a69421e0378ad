-- Before a region rises it makes its demands, and its ruler decides.

local in_gold = require("toolkit.income").in_gold
local risings = require "risings"
local settings = require "settings"
local unrest = require "unrest"

-- An AI counts on keeping or losing a region for so many turns.
local FORESIGHT = 60

local demands = {}

--- Its share of the ruler's provinces. Things may have changed since it made its demands.
local function share(ruler, about)
  local region = risings.region(ruler, about.province)
  return region and #region.provinces / #ruler.provinces or 0
end

--- An option's `act`, from a function of the ruler, the region and its grievance. The region may be gone by then.
local function acting(act)
  return function(ruler, about)
    local region = risings.region(ruler, about.province)
    if region then act(ruler, region, about.grievance) end
  end
end

local function grant_relief(_, region)
  for _, province in ipairs(region.provinces) do
    unrest.spend(province)
    world.modify { province = province, label = "relief", turns = settings.relief_turns, modifiers = { income = -100 } }
  end
end

local function grant_home_rule(ruler, region)
  world.edit { land = risings.secede(ruler, region, 0), overlord = ruler, reason = "it is granted home rule" }
end

mod.decision("rebels_demands", {
  description = "What to answer a region that is ready to rise",
  text = "{province} and the country around it are ready to rise against {land}, over {grievance}.",
  turns = 2,
  default = "refuse",
  options = {
    {
      id = "relief", label = "Lift their taxes",
      allowed = function(_, about)
        return not unrest.claimants(about.province), "they want their own land back, and not lower taxes"
      end,
      worth = function(me, about)
        return in_gold(me, { ["their taxes"] = -share(me, about) * settings.relief_turns }, "considers relief")
      end,
      act = acting(grant_relief),
    },
    {
      id = "home_rule", label = "Grant home rule, as a vassal",
      allowed = function(me) return not me.overlord, "a vassal can have no vassals" end,
      worth = function(me, about)
        local lost = share(me, about) * FORESIGHT * (1 - world.rules.tribute / 100)
        return in_gold(me, { ["the income that we lose"] = -lost }, "considers home rule")
      end,
      act = acting(grant_home_rule),
    },
    {
      id = "refuse", label = "Yield nothing",
      worth = function(me, about)
        local stake = share(me, about) * FORESIGHT
        return in_gold(me, {
          ["a rising might succeed"] = -0.35 * stake,
          ["we have a war already"] = me.enemies[1] and -0.25 * stake,
          ["we are weary"] = -me.weariness / 250 * stake,
        }, "considers a war on its rebels")
      end,
      act = acting(risings.begin),
    },
  },
})

--- One of the land's hotbeds may make its demands.
function demands.consider(ruler, hotbeds)
  if not hotbeds[1] then return end
  for _, waiting in ipairs(ruler.decisions) do
    if waiting.decision == "rebels_demands" then return end
  end
  local chance = settings.chance * #hotbeds
  ruler:note("risks a rising", { ["provinces ready to rise"] = #hotbeds, chance = math.min(1, chance) })
  if ruler:roll("rising") >= chance then return end
  local start = hotbeds[math.floor(ruler:roll("hotbed") * #hotbeds) + 1]
  if not risings.region(ruler, start) then return end
  -- A scenario may have set the unrest, and named no cause.
  local grievance = start.fields.grievance ~= "" and start.fields.grievance or "old wrongs"
  world.ask(ruler, "rebels_demands", { province = start, grievance = grievance })
end

return demands

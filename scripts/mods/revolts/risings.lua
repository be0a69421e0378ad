-- Restless provinces break away together, and their ruler goes to war to get them back.

local settings = require "settings"
local unrest = require "unrest"

local TITLES = { "Republic of %s", "Free State of %s", "Commonwealth of %s", "League of %s" }
local QUARTERS = { North = true, South = true, East = true, West = true, Central = true }

mod.event("rising_began", {
  text = "{land} takes up arms against {other}, over {grievance}.", fields = { grievance = "string" },
  importance = 1, description = "Rebels rise against `other`, their ruler",
})
mod.event("rising_won", {
  text = "{land} wins its independence from {other}.", importance = 1,
  description = "The war ends, and the rebels are free",
})
mod.event("rising_crushed", {
  text = "The rising of {land} against {other} has failed.", importance = 2,
  description = "The rebels have fallen, or submitted to their ruler",
})

local risings = {}

--- The risings under way, oldest first. Each has `rebels`, `ruler` and `cause`.
function risings.all() return mod.storage.risings or {} end

--- Those who would follow `start`: joined to it by land, nearest first, and never the capital.
local function followers(ruler, start, nation)
  local most = math.floor(#ruler.provinces * settings.largest_share)
  local found, seen = { start }, { [start] = true, [ruler.capital] = true }
  for _, here in ipairs(found) do
    for _, it in ipairs(here.borders) do
      local would_join = it.fields.unrest >= settings.sympathy and unrest.claimants(it) == nation
      if would_join and not seen[it] and it.owner == ruler and it.sovereign == ruler then
        found[#found + 1], seen[it] = it, true
      end
    end
  end
  return table.move(found, 1, most, 1, {})
end

local function seat_of(provinces, nation)
  local seat = provinces[1]
  for _, it in ipairs(provinces) do
    if nation and it == nation.home then return it end
    if it.population > seat.population then seat = it end
  end
  return seat
end

--- A new land is named for its seat, less any quarter of the compass and anything in brackets.
local function new_name(ruler, seat)
  local place = seat.name:gsub(" %(.*%)$", "")
  local first, rest = place:match("^(%a+)[%a-]* (.+)")
  local title = TITLES[math.floor(ruler:roll("rebels' name") * #TITLES) + 1]
  return title:format(QUARTERS[first] and rest or place)
end

--- A land that returns keeps its name and its AI.
local function found(ruler, provinces, seat, id)
  local new = { id = id, provinces = provinces, capital = seat, technologies = {} }
  for name in pairs(ruler.technologies) do table.insert(new.technologies, name) end
  if not world.has_land(id) then
    local is_player = ruler == world.player or ruler.ai == "idle"
    new.name, new.ai = new_name(ruler, seat), is_player and "classic" or ruler.ai
  end
  if settings.ai ~= "" then new.ai = settings.ai end
  return world.new_land(new)
end

--- The rebels take gold and goods in proportion to their provinces.
local function divide(ruler, rebels)
  local function share(amount) return amount * #rebels.provinces // (#rebels.provinces + #ruler.provinces) end
  local gold, taken, left = share(ruler.gold), {}, {}
  for name, amount in pairs(ruler.stocks) do taken[name], left[name] = share(amount), amount - share(amount) end
  world.edit { land = ruler, gold = ruler.gold - gold, stocks = left, reason = "rising" }
  world.edit { land = rebels, gold = gold, stocks = taken, reason = "rising" }
end

local function rise(ruler, provinces, seat, id, grievance)
  -- The garrisons go over to the rebels, and volunteers from the people join them.
  local garrisons, call = {}, settings.volunteers * ruler.army / #ruler.provinces
  for _, it in ipairs(provinces) do
    garrisons[it] = { army = it.army, units = it.units }
    world.edit { province = it, army = 0 }
  end
  local rebels = found(ruler, provinces, seat, id)
  divide(ruler, rebels)
  for _, it in ipairs(provinces) do
    local volunteers = math.floor(math.min(call, it.population / 10))
    local army, people = garrisons[it].army + volunteers, it.population - volunteers
    world.edit { province = it, army = army, units = garrisons[it].units, population = people }
    unrest.spend(it)
  end
  local zeal = { defence = math.floor(settings.zeal) }
  world.modify { land = rebels, label = "zeal", turns = settings.zeal_turns, modifiers = zeal }

  local cause = mod.emit("rising_began", { land = rebels, other = ruler, province = seat, grievance = grievance })
  world.edit { between = { ruler, rebels }, state = "war", reason = "to put down the rising" }
  mod.storage.risings = risings.all()
  table.insert(mod.storage.risings, { rebels = rebels, ruler = ruler, cause = cause })
end

--- One of the land's hotbeds may rise.
function risings.consider(ruler, hotbeds)
  if not hotbeds[1] then return end
  local chance = settings.chance * #hotbeds
  ruler:note("risks a rising", { ["provinces ready to rise"] = #hotbeds, chance = math.min(1, chance) })
  if ruler:roll("rising") >= chance then return end
  local start = hotbeds[math.floor(ruler:roll("hotbed") * #hotbeds) + 1]
  local nation = unrest.claimants(start)
  local provinces = followers(ruler, start, nation)
  if #provinces < (nation and 1 or math.max(1, settings.fewest)) then return end
  local seat = seat_of(provinces, nation)
  local id = nation and nation.id or "free_" .. seat.id
  if world.has_land(id) and world.land(id).alive then return end
  -- A scenario may have set the unrest, and named no cause.
  rise(ruler, provinces, seat, id, start.fields.grievance ~= "" and start.fields.grievance or "old wrongs")
end

--- A rising is won if its war ends with the rebels alive and free.
function risings.conclude()
  local all = risings.all()
  for at = #all, 1, -1 do
    local it = all[at]
    if it.rebels:relation(it.ruler) ~= "war" then
      local is_won = it.rebels.alive and it.rebels.overlord ~= it.ruler
      mod.emit(is_won and "rising_won" or "rising_crushed", { land = it.rebels, other = it.ruler, cause = it.cause })
      table.remove(all, at)
    end
  end
end

return risings

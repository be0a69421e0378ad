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

-- The risings under way, oldest first. Each has `rebels`, `ruler` and `cause`.
mod.storage.risings = {}

--- Those who would follow `start`: joined to it by land, nearest first, and never the capital.
local function followers(ruler, start, nation)
  local most = math.floor(#ruler.provinces * settings.largest_share)
  local found, seen = { start }, { [start] = true, [ruler.capital] = true }
  for _, here in ipairs(found) do
    for _, beside in ipairs(here.borders) do
      local is_open = not seen[beside] and beside.owner == ruler and beside.sovereign == ruler
      if is_open and beside.fields.unrest >= settings.sympathy and unrest.claimants(beside) == nation then
        found[#found + 1], seen[beside] = beside, true
      end
    end
  end
  return table.move(found, 1, most, 1, {})
end

local function seat_of(provinces, nation)
  local seat = provinces[1]
  for _, province in ipairs(provinces) do
    if nation and province == nation.home then return province end
    if province.population > seat.population then seat = province end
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
local function found_land(ruler, provinces, seat, id)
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

--- The region that would rise with a province: its `provinces`, its `seat` and its land's `id`. Nil if none would.
function risings.region(ruler, start)
  if start.owner ~= ruler or start.sovereign ~= ruler or start == ruler.capital then return nil end
  local nation = unrest.claimants(start)
  local provinces = followers(ruler, start, nation)
  if #provinces < (nation and 1 or math.max(1, settings.fewest)) then return nil end
  local seat = seat_of(provinces, nation)
  local id = nation and nation.id or "free_" .. seat.id
  if world.has_land(id) and world.land(id).alive then return nil end
  return { provinces = provinces, seat = seat, id = id }
end

--- The region becomes a land. Its garrisons go over to it, and so many volunteers join them in each province.
function risings.secede(ruler, region, most_volunteers)
  local garrisons = {}
  for _, province in ipairs(region.provinces) do
    garrisons[province] = { army = province.army, units = province.units }
    world.edit { province = province, army = 0 }
  end
  local rebels = found_land(ruler, region.provinces, region.seat, region.id)
  divide(ruler, rebels)
  for _, province in ipairs(region.provinces) do
    local garrison, volunteers = garrisons[province], math.floor(math.min(most_volunteers, province.population / 10))
    local army, people = garrison.army + volunteers, province.population - volunteers
    world.edit { province = province, army = army, units = garrison.units, population = people }
    unrest.spend(province)
  end
  return rebels
end

function risings.begin(ruler, region, grievance)
  local rebels = risings.secede(ruler, region, settings.volunteers * ruler.army / #ruler.provinces)
  local zeal = { defence = math.floor(settings.zeal) }
  world.modify { land = rebels, label = "zeal", turns = settings.zeal_turns, modifiers = zeal }

  local seat = region.seat
  local cause = mod.emit("rising_began", { land = rebels, other = ruler, province = seat, grievance = grievance })
  local war = { between = { ruler, rebels }, state = "war", reason = "to put down the rising" }
  if world.can_edit(war) then world.edit(war) end
  table.insert(mod.storage.risings, { rebels = rebels, ruler = ruler, cause = cause })
end

--- A rising is won if its war ends with the rebels alive and free.
function risings.conclude()
  local all = mod.storage.risings
  for at = #all, 1, -1 do
    local rebels, ruler = all[at].rebels, all[at].ruler
    if rebels:relation(ruler) ~= "war" then
      local is_won = rebels.alive and rebels.overlord ~= ruler
      mod.emit(is_won and "rising_won" or "rising_crushed", { land = rebels, other = ruler, cause = all[at].cause })
      table.remove(all, at)
    end
  end
end

return risings

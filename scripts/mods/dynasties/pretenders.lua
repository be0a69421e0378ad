-- A ruler who leaves no heir may leave a pretender. The new ruler decides what to do about it.

local in_gold = require("toolkit.income").in_gold
local rulers = require "rulers"
local settings = require "settings"

local CLAIMS = {
  "{pretender}, a cousin of the late {late}, claims the crown of {land} from {seat}.",
  "The lords of {seat} proclaim {pretender}, who was born to {late} of {land} out of wedlock.",
  "{pretender}, whom {late} of {land} had banished, returns to {seat} and claims the crown.",
  "{pretender} shows a will of the late {late} of {land}, and {seat} believes it.",
  "The army in {seat} will have its general, {pretender}, succeed {late} of {land}.",
}
-- An AI counts on keeping or losing provinces for so many turns.
local FORESIGHT = 50

mod.field("land", "last_pretender", { type = "integer" })

mod.event("succession_disputed", {
  text = "{pretender} disputes the crown of {land}, in {province}.", fields = { pretender = "string" }, importance = 4,
})

local pretenders = {}

--- The land's provinces that can be walked to from `start` without entering the capital, nearest first.
local function walk_from(land, start)
  local found, seen = { start }, { [start] = true, [land.capital] = true }
  for _, here in ipairs(found) do
    for _, beside in ipairs(here.borders) do
      local is_its_own = beside.owner == land and beside.sovereign == land
      if is_its_own and not seen[beside] then found[#found + 1], seen[beside] = beside, true end
    end
  end
  return found
end

--- The provinces that would follow a pretender: first the seat, far from the capital, then those around it.
local function rebel_provinces(land)
  if not land.capital or land.capital.owner ~= land then return {} end
  local seat = table.remove(walk_from(land, land.capital))
  local count = seat ~= land.capital and math.floor(#land.provinces * settings.rebel_share) or 0
  return table.move(walk_from(land, seat), 1, count, 1, {})
end

--- Take a share of the land's gold and of each garrison, and give how much that came to.
local function defect(land, share)
  local gold, troops = math.floor(land.gold * share), 0
  world.edit { land = land, gold = land.gold - gold }
  for _, province in ipairs(land.provinces) do
    local leaving = math.floor(province.army * share)
    world.edit { province = province, army = province.army - leaving }
    troops = troops + leaving
  end
  return gold, troops
end

local function house_of(seat) return "house_of_" .. seat.id end

--- The provinces, if a pretender could found a house on them.
local function following(land)
  local provinces = rebel_provinces(land)
  local id = provinces[1] and house_of(provinces[1])
  return id and not (world.has_land(id) and world.land(id).alive) and provinces or nil
end

local function found_house(land, pretender)
  local provinces = following(land)
  if not provinces then return nil end
  local seat, technologies = provinces[1], {}
  local gold, troops = defect(land, settings.rebel_share)
  for name in pairs(land.technologies) do technologies[#technologies + 1] = name end
  local house = world.new_land {
    id = house_of(seat), name = "House of " .. seat.name, provinces = provinces, capital = seat,
    ai = land ~= world.player and land.ai or "classic", gold = gold, technologies = technologies,
    fields = { union = false },
  }
  world.edit { province = seat, army = troops }
  rulers.crown(house, nil, pretender)
  return house
end

local function pension(land) return math.max(0, math.floor(settings.pension * land.income)) end

mod.decision("pretender", {
  description = "What to do about a rival for the crown",
  text = "{claim}",
  turns = 2,
  default = "fight",
  options = {
    {
      id = "pension", label = "Buy off the claim",
      allowed = function(me) return me.gold >= pension(me), ("that needs %d gold"):format(pension(me)) end,
      worth = function(me) return -pension(me) end,
      act = function(me) world.edit { land = me, gold = me.gold - pension(me) } end,
    },
    {
      id = "duchy", label = "Grant a duchy, as a vassal",
      allowed = function(me) return not me.overlord, "a vassal can have no vassals" end,
      worth = function(me)
        local lost = settings.rebel_share * FORESIGHT * (1 - world.rules.tribute / 100)
        return in_gold(me, { ["the income that we lose"] = -lost }, "considers granting a duchy")
      end,
      act = function(me, about)
        local house = found_house(me, about.pretender)
        if house then world.edit { land = house, overlord = me, reason = "it holds its duchy from the crown" } end
      end,
    },
    {
      id = "fight", label = "Fight for the crown",
      worth = function(me)
        return in_gold(me, {
          ["a civil war"] = -settings.rebel_share * FORESIGHT / 2,
          ["we have a war already"] = me.enemies[1] and -8,
          ["our ruler's temper"] = ({ warlike = 6, proud = 6, peaceable = -6, sociable = -3 })[me.fields.ruler_trait],
        }, "considers a civil war")
      end,
      act = function(me, about)
        local house = found_house(me, about.pretender)
        local reason = about.pretender .. " claims the crown"
        local war = house and { between = { house, me }, state = "war", reason = reason }
        if war and world.can_edit(war) then world.edit(war) end
      end,
    },
  },
})

function pretenders.consider(land, late, death)
  local is_quiet = world.turn < (land.fields.last_pretender or -math.huge) + settings.quiet_turns
  local provinces = not is_quiet and land:roll("dispute") < settings.dispute and following(land)
  if not provinces then return end
  world.edit { land = land, fields = { last_pretender = world.turn } }
  local seat, pretender = provinces[1], rulers.draw_name(land, "pretender's name")
  -- Each has another story than the last.
  mod.storage.pretenders = (mod.storage.pretenders or 0) + 1
  local words = { pretender = pretender, late = late, land = land.name, seat = seat.name }
  local claim = CLAIMS[mod.storage.pretenders % #CLAIMS + 1]:gsub("{(%a+)}", words)
  local cause = mod.emit("succession_disputed", { land = land, province = seat, pretender = pretender, cause = death })
  world.ask(land, "pretender", { province = seat, pretender = pretender, claim = claim, cause = cause })
end

return pretenders

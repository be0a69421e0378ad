-- A crown goes to the heir; else to a far greater land that is married to this one; else it may be fought over.

local rulers = require "rulers"
local settings = require "settings"

mod.field("land", "union", { type = "land", description = "The land whose ruler has inherited it" })

mod.event("union_formed", {
  text = "{ruler} of {other} inherits the crown of {land}.", fields = { ruler = "string" }, importance = 1,
})
mod.event("succession_disputed", {
  text = "The ruler of {land} has left no heir, and a pretender in {province} disputes the crown.", importance = 1,
})

local succession = {}

function succession.can_inherit(land, other)
  return land.score > settings.union_ratio * other.score and not land.overlord and not other.overlord
end

local function inheritor(land)
  local best
  for _, treaty in ipairs(land.treaties) do
    local other = treaty.land == land and treaty.other or treaty.land
    if treaty.kind == "marriage" and succession.can_inherit(other, land) and (not best or other.score > best.score) then
      best = other
    end
  end
  return best
end

--- The lesser land of a union has its overlord's ruler, until it is a vassal no more.
function succession.keep_union(land)
  local senior = land.fields.union
  if land.overlord ~= senior then
    world.edit { land = land, fields = { union = false } }
    return rulers.crown(land)
  end
  local it = senior.fields
  world.edit { land = land, fields = {
    ruler = it.ruler, ruler_age = it.ruler_age, ruler_trait = it.ruler_trait, heir = it.heir,
  } }
end

local function unite(land, senior, death)
  mod.emit("union_formed", { land = land, other = senior, ruler = senior.fields.ruler, cause = death })
  world.edit { land = land, overlord = senior, fields = { union = senior }, reason = "one ruler wears both crowns" }
end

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

local function dispute(land, death)
  local provinces = rebel_provinces(land)
  local seat = provinces[1]
  local id = seat and "house_of_" .. seat.id
  if not seat or world.has_land(id) and world.land(id).alive then return end

  local cause = mod.emit("succession_disputed", { land = land, province = seat, cause = death })
  local gold, troops = defect(land, settings.rebel_share)
  local technologies = {}
  for name in pairs(land.technologies) do technologies[#technologies + 1] = name end
  local rebels = world.new_land {
    id = id, name = "House of " .. seat.name, provinces = provinces, capital = seat,
    ai = land ~= world.player and land.ai or "classic", gold = gold, technologies = technologies,
    fields = { union = false },
  }
  world.edit { province = seat, army = troops }
  rulers.crown(rebels, cause)
  world.edit { between = { rebels, land }, state = "war", reason = "it claims the crown" }
end

function succession.settle(land, death)
  local has_heir = land.fields.heir
  local senior = not has_heir and inheritor(land)
  if senior then return unite(land, senior, death) end
  rulers.crown(land, death)
  if not has_heir and land.capital and land:roll("dispute") < settings.dispute then dispute(land, death) end
end

return succession

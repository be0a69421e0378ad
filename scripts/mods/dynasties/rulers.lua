-- A ruler lives in the land's fields, so `play` shows it, a save keeps it, and a scenario can set it.

local settings = require "settings"

local TRAITS = { "warlike", "peaceable", "sociable", "proud" }
local NAMES = {
  "Adela", "Albert", "Anna", "Boris", "Casimir", "Clara", "Conrad", "Eleanor", "Eric", "Ferdinand", "Helena", "Henry",
  "Irene", "Leopold", "Louis", "Margaret", "Matilda", "Michael", "Olga", "Otto", "Philip", "Sophia", "Stephen", "Zoe",
}
local NUMERALS = { "", " II", " III", " IV", " V", " VI", " VII", " VIII", " IX", " X" }

mod.field("land", "ruler", { type = "string", description = "Who reigns" })
mod.field("land", "ruler_age", { type = "integer", description = "In years" })
mod.field("land", "ruler_trait", { type = "string", choices = TRAITS, description = "It moves the land's AI" })
mod.field("land", "heir", { type = "boolean", description = "Whether the ruler has one" })

local RULER = { ruler = "string", age = "integer" }
mod.event("ruler_crowned", {
  text = "{ruler} the {kind} takes the throne of {land}, aged {age}.", fields = RULER, importance = 3,
})
mod.event("ruler_died", { text = "{ruler} of {land} dies, aged {age}.", fields = RULER, importance = 3 })
mod.event("heir_born", { text = "An heir is born to {ruler} of {land}.", fields = RULER, importance = 6 })
mod.event("great_reign_ended", {
  text = "{late} of {land} dies, aged {age}, and {ruler} the {kind} takes the throne.",
  fields = { late = "string", ruler = "string", age = "integer" }, importance = 1,
  description = "A succession in a great house, which every chronicle tells",
})

local rulers = {}

local function between(land, purpose, least, most)
  return least + math.floor(land:roll(purpose) * (most - least + 1))
end

local function draw(land, purpose, list) return list[between(land, purpose, 1, #list)] end

--- A name, numbered after those who bore it in this land.
local function new_name(land, name)
  name = name or draw(land, "ruler's name", NAMES)
  local key = land.id .. " " .. name
  mod.storage[key] = (mod.storage[key] or 0) + 1
  return name .. (NUMERALS[mod.storage[key]] or " " .. mod.storage[key])
end

local function announce(event, land, cause)
  local ruler, age, trait = land.fields.ruler, land.fields.ruler_age, land.fields.ruler_trait
  return mod.emit(event, { land = land, ruler = ruler, age = age, kind = trait, cause = cause })
end

--- Give a land that is new to us a ruler in mid-reign, keeping whatever the scenario says.
function rulers.introduce(land)
  local fields = land.fields
  if fields.ruler and fields.ruler_age and fields.ruler_trait and fields.heir ~= nil then return end
  world.edit { land = land, fields = {
    ruler = fields.ruler or new_name(land),
    ruler_age = fields.ruler_age or between(land, "ruler's age", 25, 65),
    ruler_trait = fields.ruler_trait or draw(land, "ruler's trait", TRAITS),
    heir = fields.heir or fields.heir == nil and land:roll("heir") < 0.7,
  } }
end

--- Whether the world talks of its weddings and its deaths.
function rulers.is_great(land) return land == world.player or land == world.leaders[1] or land == world.leaders[2] end

function rulers.draw_name(land, purpose) return draw(land, purpose, NAMES) end

---@param name string? Default: one drawn by the dice.
function rulers.crown(land, cause, name)
  world.edit { land = land, fields = {
    ruler = new_name(land, name),
    ruler_age = between(land, "ruler's age", 16, 35),
    ruler_trait = draw(land, "ruler's trait", TRAITS),
    heir = false,
  } }
  announce("ruler_crowned", land, cause)
end

function rulers.succeed(land, death)
  local late, age = land.fields.ruler, land.fields.ruler_age
  rulers.crown(land, death)
  if not rulers.is_great(land) then return end
  local ruler, trait = land.fields.ruler, land.fields.ruler_trait
  mod.emit("great_reign_ended", { land = land, late = late, age = age, ruler = ruler, kind = trait, cause = death })
end

--- A year passes. If the ruler dies, gives the id of that event.
function rulers.grow_older(land)
  local age = land.fields.ruler_age + 1
  local has_child = not land.fields.heir and age < settings.old_age and land:roll("birth") < settings.birth
  world.edit { land = land, fields = { ruler_age = age, heir = has_child or land.fields.heir } }
  if has_child then announce("heir_born", land) end
  if land:roll("death") < settings.mortality * (1 + math.max(0, age - settings.old_age)) then
    return announce("ruler_died", land)
  end
end

return rulers

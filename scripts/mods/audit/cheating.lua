-- Declaring a trick, and playing it. A trickster keeps its own AI, which moves after the trick.

local declaring = require "declaring"

local settings = mod.settings {
  -- The trick to play, and the lands that play it.
  trick = "",
  tricksters = {},
}

mod.storage.tricksters = {}

local cheating = {}

local tricks, is_trickster = {}, {}

--- `turn` gives the land's orders. `memory` is the trick's own table for that land, and is saved.
--- A trick that names a `rule` is left out of an audit in which that rule is 0; `resources`, if there are none.
---@param name string
---@param trick { turn: fun(me: Land, memory: table), description: string?, rule: string? }
function cheating.trick(name, trick)
  declaring.expect("audit.trick", trick, { turn = "function", description = "string?", rule = "string?" })
  declaring.add("trick", name, { description = trick.description or "", rule = trick.rule })
  tricks[name] = trick.turn
end

function cheating.is_played(name) return settings.trick == name end

--- The trick's own table for a land, if that land plays it.
---@return table?
function cheating.memory_of(land)
  local memories = mod.storage.tricksters
  if is_trickster[land.id] then memories[land.id] = memories[land.id] or {} end
  return memories[land.id]
end

local function play(me)
  if is_trickster[me.id] and me.capital then tricks[settings.trick](me, cheating.memory_of(me)) end
end

local function check_settings()
  if not tricks[settings.trick] then
    error(("audit.trick: there is no trick '%s'%s"):format(settings.trick, mod.hint(settings.trick, tricks)), 0)
  end
  if not settings.tricksters[1] then error('audit.trick needs audit.tricksters, as in ["aria"]', 0) end
end

--- Not while loading, when a save's lands that were born in play are not there yet.
local function check_lands()
  for _, id in ipairs(settings.tricksters) do world.land(id) end
end

if settings.trick ~= "" then
  for _, id in ipairs(settings.tricksters) do is_trickster[id] = true end
  mod.on("mods_loaded", check_settings)
  mod.on("game_start", check_lands)
  mod.on("land_turn", play)
end

return cheating

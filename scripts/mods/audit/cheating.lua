-- Declaring a trick, and playing it. A trickster keeps its own AI, which moves after the trick.

local declaring = require "declaring"

local settings = mod.settings {
  -- The trick to play, and the lands that play it.
  trick = "",
  tricksters = {},
  -- Tricks that those lands only rehearse, so that the lab learns when each would first give an order.
  rehearsed = {},
}

-- By land, the trick's memory. By rehearsed trick, the lands that would have acted by now.
mod.storage.tricksters, mod.storage.acted = {}, {}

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

local function play(me)
  if not is_trickster[me.id] then return end
  local memories = mod.storage.tricksters
  memories[me.id] = memories[me.id] or {}
  tricks[settings.trick](me, memories[me.id])
end

--- A trick that neither gives an order nor remembers anything leaves the game as it was.
local function rehearse(me)
  local acted = mod.storage.acted
  for _, name in ipairs(is_trickster[me.id] and settings.rehearsed or {}) do
    local memory = {}
    if not (acted[name] and acted[name][me.id]) and (not mod.try(tricks[name], me, memory) or next(memory)) then
      acted[name] = acted[name] or {}
      acted[name][me.id] = true
    end
  end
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

for _, id in ipairs(settings.tricksters) do is_trickster[id] = true end
if settings.rehearsed[1] then mod.on("land_turn", rehearse) end
if settings.trick ~= "" then
  mod.on("mods_loaded", check_settings)
  mod.on("game_start", check_lands)
  mod.on("land_turn", play)
end

return cheating

-- What Python calls to set up a game's scripts and to save them.

local callbacks = require "sandbox.callbacks"
local codec = require "sandbox.codec"
local loaded_tables = require "sandbox.loaded_tables"
local loader = require "sandbox.loader"
local mirror = require "mirror.mirror"
local mod_api = require "api.mod_api"
require "api.world_api"

local bridge = { counters = mod_api.counters }

local staged

--- Hands over the argument of the callback that is run next.
function bridge.stage(value) staged = value end

bridge.load_mod = callbacks.add("loading", function() loader.run_file(staged, "init") end)

--- `entries` lists { mod = name } and { land = index }. Each gets the table that it stands for.
local function as_roots(entries)
  for _, entry in ipairs(entries) do
    if entry.mod then
      entry.table, entry.label, entry.name = mod_api.storages[entry.mod], "mod.storage", entry.mod .. ".storage"
    else
      entry.table, entry.label = entry.is_unknown and {} or mirror.memories[entry.land], "me.memory"
      entry.name = mirror.lands[entry.land].id .. ".memory"
    end
  end
  return entries
end

function bridge.mark_loaded(entries, may_store) loaded_tables.survey(as_roots(entries), may_store) end

function bridge.pack(entries, deepest, room) return codec.pack(as_roots(entries), deepest, room) end

--- Takes what is staged: `entries`, each with its `data`, and `aside` and `loaded` as `pack` gave them.
bridge.unpack = callbacks.add("starting", function()
  local saved = staged
  staged = nil
  codec.unpack(as_roots(saved.entries), saved.aside, saved.loaded)
end)

function bridge.set_memory(index, contents)
  local memory = mirror.memories[index]
  for key in next, memory do memory[key] = nil end
  for key, value in next, contents do memory[key] = value end
end

return bridge

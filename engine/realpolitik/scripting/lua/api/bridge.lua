-- What Python calls to set up a game's scripts and to save them.

local callbacks = require "sandbox.callbacks"
local codec = require "sandbox.codec"
local loader = require "sandbox.loader"
local mirror = require "mirror.mirror"
local mod_api = require "api.mod_api"
local plain = require "sandbox.plain"
require "api.world_api"

local bridge = { counters = mod_api.counters }

local staged

--- Hands over the argument of the callback that is run next.
function bridge.stage(value) staged = value end

bridge.load_mod = callbacks.add("loading", function() loader.run_file(staged, "init") end)

local function root(entry)
  if entry.mod then return mod_api.storages[entry.mod], "mod.storage" end
  return mirror.memories[entry.land], "me.memory"
end

--- `entries` lists { mod = name } and { land = index }.
function bridge.pack(entries, deepest, room)
  local roots = {}
  for at, entry in ipairs(entries) do roots[at] = { root(entry) } end
  local packed, at, mistake = codec.pack(roots, deepest, room)
  return { packed = packed, at = at, mistake = mistake and plain.text(mistake) }
end

--- Takes staged entries as for `pack`, each with its `data`.
bridge.unpack = callbacks.add("starting", function()
  local roots = {}
  for at, entry in ipairs(staged) do roots[at] = { root(entry) or false, entry.data } end
  staged = nil
  codec.unpack(roots)
end)

function bridge.set_memory(index, contents)
  local memory = mirror.memories[index]
  for key in next, memory do memory[key] = nil end
  for key, value in next, contents do memory[key] = value end
end

return bridge

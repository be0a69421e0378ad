-- The mirror as one land knows it, in a game with fog or secrets. rules/knowledge.py says what that is.
--
-- A veiled field is kept out of its piece's data, so that every write of it comes here. So does the first
-- read, whose answer is put into the data until the viewer changes or the next write is due.
-- In a game that hides nothing no field is veiled, and none of this costs anything.

local context = require "sandbox.context"
local expect = require "api.expect"
local host = require("sandbox.guard").host
local letters = require "mirror.letters"
local marches = require "mirror.marches"
local mirror = require "mirror.mirror"
local readonly = require "sandbox.readonly"
local records = require "mirror.records"

local land_index, INDEX = readonly.land_index, mirror.INDEX

local beliefs = {}

--- A viewer that is no land, and so knows nobody's secrets.
beliefs.OUTSIDER = {}

-- By the data of a piece, then by field: the truth, and what `guesser` believes.
local truths, guesses, guesser = {}, {}, false
-- Whether Python must look afresh.
local is_stale = true
-- Whether a secret treaty can change a land's modifiers.
local has_secret_treaties = false

function beliefs.forget() guesses, guesser, is_stale = {}, false, true end

--- Before Python pushes anything.
function beliefs.make_way(is_outdated)
  context.conceal()
  if is_outdated then beliefs.forget() end
end

local function ask(reading, ...)
  local looks_afresh = is_stale
  is_stale = false
  return host[reading](land_index[guesser] or -1, looks_afresh, ...)
end

local function guesses_about(data, viewer)
  if viewer ~= guesser then guesses, guesser, is_stale = {}, viewer, true end
  local found = guesses[data]
  if not found then
    found = {}
    guesses[data] = found
  end
  return found
end

local function truth_of(what, data, key)
  local truth = truths[data]
  if not truth then
    truth = {}
    truths[data] = truth
  end
  if truth[key] == nil then truth[key] = mirror.derive[what][key](data[INDEX]) end
  return truth[key]
end

local MODIFIERS = { modifiers = true, modifier_terms = true, modifier_ends = true }
local MEANS = { gold = true, army = true, arming = true }
local OF_TROOPS = { army = true, units = true, guests = true, guest_units = true }

--- Whether there is plainly nothing to hide, which spares most calls to Python.
local function is_plain(what, data, key)
  if MODIFIERS[key] then
    return truth_of(what, data, "modifiers").apparent_army == 0 and not (what == "land" and has_secret_treaties)
  end
  if what == "land" or not OF_TROOPS[key] then return false end
  local has_guests = next((readonly.content(truth_of(what, data, "guests"))))
  return not has_guests and (key == "guests" or key == "guest_units" or truth_of(what, data, "army") == 0)
end

local function believed(what, data, key)
  if key == "ultimatums" or key == "sent_ultimatums" then
    if not truth_of(what, data, key)[1] then return readonly.EMPTY end
    return letters.ultimatums(what == "land" and data[INDEX] or nil, key == "sent_ultimatums", guesser)
  end
  if what == "world" then return mirror.derive.world[key]() end
  local value = not is_plain(what, data, key) and ask("believed", what, data[INDEX], key)
  if not value then return truth_of(what, data, key) end
  return mirror.sealed(what, key, value)
end

local function is_own(what, data, viewer)
  if what == "land" then return mirror.lands[data[INDEX]] == viewer end
  return what == "province" and data.owner == viewer
end

local function read(what, data, key)
  local viewer = context.viewer
  if not viewer then return truth_of(what, data, key) end
  -- How hard a demand is to meet would tell even its issuer of its target's means.
  if is_own(what, data, viewer) and key ~= "sent_ultimatums" then return truth_of(what, data, key) end
  local known = guesses_about(data, viewer)
  if what == "land" and MEANS[key] and not known[key] then
    known.gold, known.army, known.arming = string.unpack("=i8i8i8", ask("believed_means", data[INDEX]))
  end
  known[key] = known[key] or believed(what, data, key)
  return known[key]
end

local ALL = { land = mirror.land_data, province = mirror.province_data, world = { mirror.world } }

local function veil(what, veiled)
  local completion = mirror.completions[what]
  local complete = completion.__index
  function completion.__index(data, key)
    if not veiled[key] then return complete(data, key) end
    local known = context.viewer == guesser and guesses[data]
    local value = known and known[key] or read(what, data, key)
    rawset(data, key, value)
    return context.expose(data, key, value)
  end
  function completion.__newindex(data, key, value)
    if not veiled[key] then return rawset(data, key, value) end
    truths[data] = truths[data] or {}
    truths[data][key] = value
    if not guesser or what == "world" and not guesses[data] then return end
    if is_own(what, data, guesser) then guesses[data] = nil else beliefs.forget() end
  end
  for _, data in next, ALL[what] do
    for key in next, veiled do
      local value = rawget(data, key)
      rawset(data, key, nil)
      data[key] = value
    end
  end
end

local function guess_march(march, troops, units)
  local viewer = context.viewer
  if not viewer or viewer == march.land then return troops, units end
  local known = guesses_about(march, viewer)
  known.body = known.body or ask("believed_march", march.id) or { troops = troops, units = units }
  return known.body.troops, known.body.units
end

--- From now on, hide these fields of each kind of thing.
---@param veiled table<string, table<string, true>>
function beliefs.begin(veiled, has_secret_modifiers)
  has_secret_treaties = has_secret_modifiers
  for what, keys in next, veiled do veil(what, keys) end
  marches.guess = mirror.world.rules.fog > 0 and guess_march or nil
end

local STOP_GUESSING = setmetatable({}, { __close = function() context.is_guessing = false end })

--- A land's method that runs mods' rules. Asked of another land, those read only what the viewer knows.
function beliefs.guessing(method, even_of_itself)
  return function(me, ...)
    local viewer = context.viewer
    if not viewer or viewer == me and not even_of_itself or context.is_guessing then return method(me, ...) end
    local _ <close> = STOP_GUESSING
    context.is_guessing = true
    return method(me, ...)
  end
end

function mirror.always_fresh.land.messages(index)
  if context.viewer and context.viewer ~= mirror.lands[index] then return readonly.EMPTY end
  local heard = host.messages(index)
  for at, id in ipairs(heard) do heard[at] = records.event(id) end
  return readonly.array(heard)
end

function mirror.world.reveal(what)
  expect.handling("world.reveal")
  what = expect.fields(what, "world.reveal", { land = "land", to = "land", turns = "integer" })
  if not (what.land and what.to and what.turns) then error("world.reveal needs land, to and turns", 0) end
  if what.turns < 0 or what.turns > 1000000000 then expect.wrong("turns", "0 or more", what.turns) end
  host.reveal(land_index[what.land], land_index[what.to], what.turns)
  beliefs.forget()
end

return beliefs

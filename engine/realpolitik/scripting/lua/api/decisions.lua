-- `mod.decision`, `world.ask`, and the decisions that wait for a land.

local callbacks = require "sandbox.callbacks"
local context = require "sandbox.context"
local declared = require "declared"
local definitions = require "api.definitions"
local expect = require "api.expect"
local guard = require "sandbox.guard"
local mirror = require "mirror.mirror"
local ordered = require "sandbox.ordered"
local plain = require "sandbox.plain"
local readonly = require "sandbox.readonly"
local records = require "mirror.records"

local host, world = guard.host, mirror.world

local DECISION_FUNCTIONS = { weight = true, resolve = true }
local OPTION_FUNCTIONS = { allowed = true, worth = true, act = true }
local DEEPEST = 8
local FIELDS = declared.fields

local decisions = {}

-- By name: its `place`, its `default`, and its `options`, each with `id`, `label` and `worth`.
local by_name = {}

--- What a decision is about as plain data, and the same tree with the type of each value.
local function pack(value, depth)
  local what = select(2, readonly.content(value))
  if plain.is_piece(value) or what == "war" or records.is_event(value) then return value.id, what end
  if type(value) ~= "table" then return plain.copy(value, "what a decision is about"), "plain" end
  if depth > DEEPEST then error("what a decision is about cannot hold itself, or so deep a table", 0) end
  local data, types, count = {}, {}, 0
  for key, item in ordered.pairs(value) do
    count = count + 1
    if not plain.is_text(key) and (depth == 1 or key ~= count or value[#value] == nil) then
      expect.wrong("a key in what a decision is about", "a name", key)
    end
    if type(item) == "number" then expect.number(item, plain.tostring(key)) end
    data[key], types[key] = pack(item, depth + 1)
  end
  if data[1] ~= nil and #data < count then error("what a decision is about cannot mix a list with names", 0) end
  return data, types
end

local function war_numbered(id)
  for _, war in ipairs(world.wars) do
    if war.id == id then return war end
  end
end

local FINDERS = { land = expect.land, province = expect.province, event = records.event, war = war_numbered }

--- A new table each time, so that nothing that a mod does to it lasts.
local function unpack(data, types)
  if type(types) == "string" then
    if types == "plain" then return data end
    return FINDERS[types](data)
  end
  local about = {}
  for key, item in next, data do about[key] = unpack(item, types[key]) end
  return about
end

--- What Python has staged, with `about` as the mod gave it.
local function staged()
  local matter = callbacks.staged()
  matter.about = unpack(matter.about, matter.types)
  return matter
end

--- As `staged`, for an outcome. It has dice of its own, since it can come between two turns.
local function begin_outcome()
  local matter = staged()
  context.cause, context.dice = matter.event, { salt = -matter.event }
  return matter
end

--- The callbacks by which Python runs a decision's functions.
local function jobs(mod, decision, code, options)
  local weight = code.weight and definitions.only_reading(mod, code.weight)
  return {
    allowed = callbacks.add("asking", function(me)
      local matter = staged()
      local allowed = options[matter.option].allowed
      return allowed and definitions.refusal(matter.option, definitions.only_reading(mod, allowed)(me, matter.about))
    end),
    act = callbacks.add("handling", function(me)
      local matter = begin_outcome()
      if options[matter.option].act then options[matter.option].act(me, matter.about) end
    end),
    weight = callbacks.add("asking", function(me)
      if not weight then return 1 end
      local votes = weight(me, staged().about)
      if definitions.is_finite(votes) and votes >= 0 and votes <= declared.largest_amount then return votes end
      definitions.wrong(decision, "weight", ("a number from 0 to %d"):format(declared.largest_amount), votes)
    end),
    resolve = callbacks.add("handling", function()
      local matter = begin_outcome()
      if code.resolve then code.resolve(matter.option, matter.tally, matter.about) end
    end),
  }
end

function decisions.declare(mod, name, definition)
  name = expect.string(name, "the name of the decision")
  local rest, listed = {}, {}
  for key, value in ordered.pairs(expect.table(definition, "the definition of the decision " .. name)) do
    if key ~= "options" then rest[key] = value end
  end
  local code, data = definitions.split("decision " .. name, rest, DECISION_FUNCTIONS)
  if type(definition.options) ~= "table" or not definition.options[1] then
    error(('the decision %s needs options, as in options = { { id = "yes" }, { id = "no" } }'):format(name), 0)
  end
  local decision, options = { name = name, place = guard.where(), options = listed }, {}
  data.options = {}
  for at, option in ipairs(definition.options) do
    local functions
    functions, data.options[at] = definitions.split("option of " .. name, option, OPTION_FUNCTIONS)
    options[option.id or at] = functions
    listed[at] = { id = option.id, worth = functions.worth and definitions.worth(mod, decision, functions.worth) }
  end
  local added = host.add_decision(mod.name, decision.place, name, data, jobs(mod, decision, code, options))
  for _, option in ipairs(listed) do option.label = added.labels[option.id] end
  decision.default, by_name[name] = added.default, decision
end

function world.ask(whom, name, about)
  expect.handling("world.ask")
  if not by_name[name] then
    name = expect.string(name, "the name of the decision")
    error(("there is no decision '%s'%s (mod.decision declares one)"):format(name, expect.hint(name, by_name)), 0)
  end
  if plain.is_piece(about) then expect.wrong("what a decision is about", "a table, as in { other = land }", about) end
  local data, types = pack(expect.table(about or {}, "what a decision is about"), 1)
  -- These two go on its events, so an id stands for its land or province, as it does elsewhere.
  if types.other == "plain" and expect.land_by_id[data.other] then types.other = "land" end
  if types.province == "plain" and expect.province_by_id[data.province] then types.province = "province" end
  local is_vote, ids, is_asked = type(whom) == "table" and not plain.is_piece(whom), {}, {}
  for _, land in ipairs(is_vote and whom or { whom or false }) do
    land = expect.land(land, "whom world.ask asks")
    if land.alive and not is_asked[land] then ids[#ids + 1], is_asked[land] = land.id, true end
  end
  if ids[1] then host.ask(ids, is_vote, name, data, types) end
  return ids[1] ~= nil
end

local function as_record(land, found)
  local decision, options, about, types = by_name[found.decision], {}, found.about, found.types
  for at, option in ipairs(decision.options) do
    local function worth(me) return option.worth and option.worth(me, unpack(about, types)) or 0 end
    local label = found.labels[option.id] or option.label
    options[at] = records.seal("option", { id = option.id, label = label, worth = worth }, FIELDS.option)
  end
  found.land, found.options = land, readonly.array(options)
  found.default, found.place = decision.default, decision.place
  found.about, found.types, found.labels = readonly.view(unpack(about, types)), nil, nil
  return records.seal("decision", found, FIELDS.decision)
end

-- By land, until any decision is put or answered, or the turn ends.
local waiting, turn = {}, nil

function decisions.forget()
  waiting = {}
  for _, data in next, mirror.land_data do data.decisions = nil end
end

function mirror.always_fresh.land.decisions(index)
  if turn ~= world.turn then waiting, turn = {}, world.turn end
  if not waiting[index] then
    local list = host.decisions(index)
    if not list then
      -- That is the same for every viewer, so it can stay.
      mirror.land_data[index].decisions = readonly.EMPTY
      return readonly.EMPTY
    end
    for at, found in ipairs(list) do list[at] = as_record(mirror.lands[index], found) end
    waiting[index] = readonly.array(list)
  end
  -- Whether another land has answered is sealed too.
  return context.viewer and context.viewer ~= mirror.lands[index] and readonly.EMPTY or waiting[index]
end

return decisions

-- `mod.forbid`, `mod.ground`, `mod.score` and `world.finish`.

local beliefs = require "mirror.beliefs"
local callbacks = require "sandbox.callbacks"
local context = require "sandbox.context"
local declared = require "declared"
local definitions = require "api.definitions"
local expect = require "api.expect"
local guard = require "sandbox.guard"
local mirror = require "mirror.mirror"
local orders = require "api.orders"
local plain = require "sandbox.plain"
local readonly = require "sandbox.readonly"
local records = require "mirror.records"

local host, world, land_index = guard.host, mirror.world, readonly.land_index

local mod_rules = { methods = {} }

-- By order: functions of the land and the order's arguments, which give a refusal or false.
local bans = {}

-- What `why` has been told in this turn: an AI may ask the same thing many times.
local noted, noted_turn = {}, nil

local function note_ban(me, name, arguments, place, refusal)
  local words, other = { "may not", name }, nil
  for _, value in ipairs(arguments) do
    other = other or land_index[value]
    if plain.is_piece(value) or type(value) == "string" then words[#words + 1] = value.name or value end
  end
  local text = plain.text(table.concat(words, " ") .. ": " .. refusal)
  if noted_turn ~= world.turn then noted, noted_turn = {}, world.turn end
  if not noted[me.id .. text] then host.note(land_index[me], other, place, text, nil) end
  noted[me.id .. text] = true
end

--- What Python has staged: the order's arguments, and then the table of its terms if it takes any.
local function staged_arguments(order)
  local named, values = records.resolve(callbacks.staged(), order.types), {}
  for at, argument in ipairs(order.arguments) do values[at], named[argument.name] = named[argument.name], nil end
  named.reason = nil
  values[#values + 1] = order.terms[1] and named
  return values
end

function mod_rules.forbid(mod, name, rule)
  name = expect.string(name, "the name of the order")
  local ask, place = definitions.only_reading(mod, expect["function"](rule, "mod.forbid's rule")), guard.where()
  local function ban(me, arguments)
    local reason = ask(me, table.unpack(arguments))
    local refusal = definitions.refusal(name, not reason, reason)
    if refusal and me.traced then note_ban(me, name, arguments, place, refusal) end
    return refusal
  end
  bans[name] = bans[name] or {}
  table.insert(bans[name], ban)
  local job = callbacks.add("asking", function(me) return ban(me, staged_arguments(declared.orders[name])) end)
  host.add_ban(mod.name, place, name, job)
end

function mod_rules.methods.forbidden(me, name, ...)
  local order = declared.orders[name] or orders.unknown(name)
  if not bans[name] then return nil end
  orders.receiver(me, "forbidden")
  local arguments = { ... }
  for at, argument in ipairs(order.arguments) do arguments[at] = expect[argument.type](arguments[at], argument.name) end
  if order.terms[1] then arguments[#order.arguments + 1] = arguments[#order.arguments + 1] or {} end
  -- As when the order is given, unless it is another land's.
  local _ <close> = context.save()
  context.viewer = context.is_guessing and context.viewer
  for _, ban in ipairs(bans[name]) do
    local refusal = ban(me, arguments)
    if refusal then return refusal end
  end
end

function mod_rules.ground(mod, name, definition)
  name = expect.string(name, "the name of the ground")
  local code, data = definitions.split("ground " .. name, definition, { holds = true })
  if not code.holds then error(("the ground %s needs a holds = function(me, other) ... end"):format(name), 0) end
  local holds = definitions.only_reading(mod, code.holds)
  local job = callbacks.add("asking", function(me, other) return holds(me, mirror.lands[other]) and true end)
  host.add_ground(mod.name, guard.where(), name, data, job)
end

local function add_mods_points(sign)
  for _, data in next, mirror.land_data do
    local score = data.score
    for _, points in next, (readonly.content(data.score_terms)) do score = score + sign * points end
    context.conceal()
    mirror.set_score(data, score)
  end
end

local PUT_BACK = setmetatable({}, { __close = function() add_mods_points(1) end })

function mod_rules.score(mod, name, points_of)
  local part = { name = expect.string(name, "the label of the score"), place = guard.where() }
  local ask = definitions.only_reading(mod, expect["function"](points_of, "mod.score's function"))
  host.add_score(mod.name, part.place, part.name, callbacks.add("asking", function()
    local asked, found = callbacks.staged(), {}
    -- It reads scores without any mod's part, or one that rests on the score would feed on itself.
    add_mods_points(-1)
    local _ <close> = PUT_BACK
    local _ <close> = context.save()
    context.viewer = asked.is_public and beliefs.OUTSIDER or false
    for at, index in ipairs(asked.lands) do
      local points = ask(mirror.lands[index]) or 0
      if not definitions.is_finite(points) or math.abs(points) > declared.largest_amount then
        definitions.wrong(part, "points", ("a number within %d of 0"):format(declared.largest_amount), points)
      end
      found[at] = math.floor(points + 0.5)
    end
    return found
  end))
end

function world.finish(ending)
  expect.handling("world.finish")
  ending = expect.fields(ending or {}, "world.finish", { winner = "land", reason = "string" })
  host.finish(land_index[ending.winner], ending.reason)
end

return mod_rules

-- Declaring a check, and keeping what it finds.

local declaring = require "declaring"

local settings = mod.settings {
  -- Lands to judge although they have no AI, such as those that a program plays.
  bots = {},
  -- The name to report each of those under, in the same order.
  bot_names = {},
  -- The lab turns this off in the games that only measure a trick.
  watching = true,
}

local storage = mod.storage
-- By check, then by AI: what was found, and on how many occasions it could have been.
storage.found, storage.occasions = {}, {}
storage.examples = {}
-- By AI: the lands that it has played. By check: the lands that it has reported.
storage.played, storage.reported = {}, {}

local checking = {}

local bot_name = {}
for at, id in ipairs(settings.bots) do bot_name[id] = settings.bot_names[at] or "" end

local function player_of(land)
  local name = bot_name[land.id]
  return name ~= "" and name or land.ai
end

--- Nobody is to blame for a land that has no AI.
local function is_judged(land) return land.ai ~= "idle" or bot_name[land.id] ~= nil end

--- The table under that key, which is made if there is none.
local function within(parent, key)
  parent[key] = parent[key] or {}
  return parent[key]
end
checking.within = within

local function add_one(counts, land) counts[player_of(land)] = (counts[player_of(land)] or 0) + 1 end

local function note_player(land) within(storage.played, player_of(land))[land.id] = true end

---@class Fault
---@field land Land Whom it is about.
---@field text string One sentence.
---@field other Land? Toward whom.
---@field by Land? Whose AI is to blame, if not `land`'s.
---@field turn integer? The turn to ask `why` about. Default: this one.
---@field size number? The largest are shown first.
local FAULT = { land = "land", text = "string", other = "land?", by = "land?", turn = "number?", size = "number?" }

---@class Check
---@field report fun(fault: Fault)
---@field occasion fun(land: Land) Counts one of what the check's `per` names.
---@field watches fun(land: Land): boolean Whether a report on that land would count.

local latest = {}

--- Without `per`, a land is reported once in a game, and the rate is a share of the lands.
---@param name string
---@param options { description: string?, per: string?, settings: table? }? `per` names its occasions, such as
--- "wars begun". `settings` has the defaults of `audit.NAME.KEY`.
---@return Check
---@return table? settings
function checking.check(name, options)
  options = options or {}
  declaring.expect("audit.check", options, { description = "string?", per = "string?", settings = "table?" })
  declaring.add("check", name, { description = options.description or "", per = options.per })
  local check = {}
  latest[name], storage.found[name] = check, {}

  function check.watches(land)
    return latest[name] == check and is_judged(land) and not within(storage.reported, name)[land.id]
  end

  function check.occasion(land)
    if check.watches(land) then add_one(within(storage.occasions, name), land) end
  end

  function check.report(fault)
    declaring.expect(name .. "'s report", fault, FAULT)
    local culprit = fault.by or fault.land
    if not check.watches(culprit) then return end
    if not options.per then storage.reported[name][culprit.id] = true end
    note_player(culprit)
    add_one(within(storage.found, name), culprit)
    table.insert(storage.examples, {
      check = name, ai = player_of(culprit),
      land = fault.land.id, other = fault.other and fault.other.id, by = culprit.id,
      turn = math.floor(fault.turn or world.turn), text = fault.text,
      size = fault.size and math.abs(fault.size) < math.huge and fault.size or 0,
    })
  end

  return check, options.settings and mod.settings { [name] = options.settings }[name]
end

local rounds = {}

--- Calls `look(land)` for each living land that is judged, at the end of every so many turns.
--- All such looks share one handler, which costs less than one each.
---@param turns integer
---@param look fun(land: Land)
function checking.every(turns, look)
  if type(turns) ~= "number" or turns < 1 or type(look) ~= "function" then
    error("audit.every needs a number of turns, 1 or more, and a function(land)", 0)
  end
  rounds[#rounds + 1] = { turns = math.floor(turns), look = look }
end

mod.on("turn_end", function()
  if not settings.watching then return end
  local judged, played = {}, storage.played
  for _, land in ipairs(world.living) do
    if is_judged(land) and land.provinces[1] then
      judged[#judged + 1] = land
      local lands = played[player_of(land)]
      if not (lands and lands[land.id]) then note_player(land) end
    end
  end
  for _, round in ipairs(rounds) do
    if world.turn % round.turns == 0 then
      local look = round.look
      for at = 1, #judged do look(judged[at]) end
    end
  end
end)

return checking

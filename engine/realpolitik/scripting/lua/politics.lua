-- Opinions, reputations, pledges and wars in the mirror.

local context = require "context"
local declared = require "declared"
local expect = require "expect"
local host = require("guard").host
local mirror = require "mirror"
local orders = require "orders"
local readonly = require "readonly"
local records = require "records"

local land_index, world = readonly.land_index, mirror.world

local EVERYONE = -1
local NONE = {}

local politics = { methods = {} }
local methods = politics.methods

-- By holder and subject: rows of label, value, first turn, last turn.
local impressions = {}

local function pair(holder, about) return (holder + 1) << 32 | about end

function politics.set_impressions(holder, about, rows) impressions[pair(holder, about)] = rows end

--- The sum, and the terms if a table is given for them. rules/opinions.py fades them the same way.
local function weigh(holder, about, terms)
  local rows, turn, total = impressions[pair(holder, about)] or NONE, world.turn, 0
  for at = 1, #rows, 4 do
    local value, ends = rows[at + 1], rows[at + 3]
    local faded = math.abs(value) * math.max(0, ends - turn) // (ends - rows[at + 2])
    if value < 0 then faded = -faded end
    if terms and faded ~= 0 then terms[rows[at]] = faded end
    total = total + faded
  end
  return terms or total
end

local function index_of(other) return land_index[other] or land_index[expect.land(other, "other")] end

function methods.opinion(me, other) return weigh(orders.receiver(me, "opinion"), index_of(other)) end

function methods.opinion_terms(me, other) return weigh(orders.receiver(me, "opinion_terms"), index_of(other), {}) end

function mirror.always_fresh.land.reputation(index) return weigh(EVERYONE, index) end

function mirror.always_fresh.land.reputation_terms(index) return weigh(EVERYONE, index, {}) end

local IMPRESSION = { land = "land", other = "land", label = "string", value = "integer", turns = "integer" }

function world.remember(impression)
  local it = expect.fields(impression, "world.remember", IMPRESSION)
  if not (it.other and it.label and it.value) then error("world.remember needs other, label and value", 0) end
  if it.turns and (it.turns < 1 or it.turns > 1000000000) then expect.wrong("turns", "1 or more", it.turns) end
  if context.role ~= "handling" and not (context.role == "deciding" and it.land == context.actor) then
    error("world.remember works in a mod.on handler, or in an AI's turn with land = me", 0)
  end
  host.remember(land_index[it.land], land_index[it.other], it.label, it.value, it.turns)
end

local function war_record(found) return records.new("war", found, declared.fields.war) end

function methods.war(me, other)
  local found = host.war(orders.receiver(me, "war"), index_of(other))
  return found and war_record(found)
end

function methods.war_score(me, other) return host.war_score(orders.receiver(me, "war_score"), index_of(other)) end

function mirror.always_fresh.world.wars()
  local found = host.wars()
  for at = 1, #found do found[at] = war_record(found[at]) end
  return readonly.array(found)
end

return politics

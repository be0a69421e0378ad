-- Relations, opinions, reputations, pledges and wars in the mirror.

local context = require "sandbox.context"
local declared = require "declared"
local expect = require "api.expect"
local host = require("sandbox.guard").host
local mirror = require "mirror.mirror"
local orders = require "api.orders"
local readonly = require "sandbox.readonly"
local records = require "mirror.records"

local land_index, world = readonly.land_index, mirror.world
local lands, land_data, derive = mirror.lands, mirror.land_data, mirror.derive.land

local EVERYONE = -1
local NONE = {}

local politics = { methods = {} }
local methods = politics.methods

local function by_land()
  return setmetatable({}, {
    __index = function(all, land)
      if not land_index[land] then return nil end
      all[land] = {}
      return all[land]
    end,
  })
end

-- By land, then by the other land. Neutral pairs are absent.
local states, began, ending, war_ids = by_land(), by_land(), by_land(), by_land()

local function relate(index, other, state, since, ends, war)
  local land, data = lands[index], land_data[index]
  local before = states[land][other]
  states[land][other], began[land][other], ending[land][other], war_ids[land][other] = state, since, ends, war
  data.partners = nil
  if before == "war" or state == "war" then data.enemies = nil end
  if before == "alliance" or state == "alliance" then data.allies = nil end
end

function politics.set_relation(a, b, state, since, ends, war)
  relate(a, lands[b], state, since, ends, war)
  relate(b, lands[a], state, since, ends, war)
end

local function related(wanted)
  return function(index)
    local found = {}
    for other, state in next, states[lands[index]] do
      if wanted[state] then found[land_index[other]] = true end
    end
    return next(found) and mirror.in_order(found, lands) or readonly.EMPTY
  end
end

derive.enemies, derive.allies = related { war = true }, related { alliance = true }
derive.partners = related { pact = true, alliance = true, truce = true }

function derive.vassals(index)
  local found = {}
  for _, ally in ipairs(lands[index].allies) do
    if ally.overlord == lands[index] then found[#found + 1] = ally end
  end
  return readonly.array(found)
end

function methods.relation(me, other)
  local ours = states[me] or orders.receiver(me, "relation")
  return ours[other] or land_index[other] and "neutral" or ours[expect.land(other, "other")] or "neutral"
end

function methods.relation_since(me, other)
  return (began[me] or orders.receiver(me, "relation_since"))[expect.land(other, "other")]
end

function methods.relation_ends(me, other)
  return (ending[me] or orders.receiver(me, "relation_ends"))[expect.land(other, "other")]
end

local function pledged(kind, given)
  return function(index)
    local found = host.pledged(index, kind, given)
    for at = 1, found and #found or 0 do found[at] = lands[found[at]] end
    return found and readonly.array(found) or readonly.EMPTY
  end
end

derive.guarantees, derive.guarantors = pledged("guarantee", true), pledged("guarantee", false)
derive.coalitions, derive.coalition = pledged("coalition", true), pledged("coalition", false)

function politics.forget_pledges(index)
  local data = land_data[index]
  data.guarantees, data.guarantors, data.coalitions, data.coalition = nil, nil, nil, nil
end

-- By holder and subject: rows of label, value, first turn, last turn. Kept once a mod has asked.
local impressions

local function pair(holder, about) return (holder + 1) << 32 | about end

function politics.set_impressions(holder, about, ...) impressions[pair(holder, about)] = ... and { ... } end

--- The sum, and the terms if a table is given for them. opinions.py fades them the same way.
local function weigh(holder, about, terms)
  if not impressions then
    impressions = {}
    host.show_impressions()
  end
  local rows, turn, total = impressions[pair(holder, about)] or NONE, world.turn, 0
  for at = 1, #rows, 4 do
    local value, ends = rows[at + 1], rows[at + 3]
    local faded = ends > turn and (value < 0 and -value or value) * (ends - turn) // (ends - rows[at + 2]) or 0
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

function world.remember(given)
  local impression = expect.fields(given, "world.remember", IMPRESSION)
  local holder, other, turns = impression.land, impression.other, impression.turns
  if not (other and impression.label and impression.value) then
    error("world.remember needs other, label and value", 0)
  end
  if turns and (turns < 1 or turns > 1000000000) then expect.wrong("turns", "1 or more", turns) end
  if context.role ~= "handling" and not (context.role == "deciding" and holder == context.actor) then
    error("world.remember works in a mod.on handler, or in an AI's turn with land = me", 0)
  end
  host.remember(land_index[holder], land_index[other], impression.label, impression.value, turns)
end

local function war_record(found) return records.new("war", found, declared.fields.war) end

-- By number, until Python says that they may have changed.
local wars = {}

function politics.forget_wars() wars = {} end

local function ids(provinces)
  local found = {}
  for at, province in ipairs(expect.provinces(provinces, "terms.provinces")) do found[at] = province.id end
  return table.concat(found, " ")
end

function methods.clauses(me, other, terms)
  local ours, theirs = orders.receiver(me, "clauses"), index_of(other)
  if select(2, readonly.content(terms)) == "offer" then return terms.clauses end
  terms = expect.table(terms, "terms")
  local function land(name) return terms[name] and land_index[expect.land(terms[name], "terms." .. name)] end
  local function integer(name) return terms[name] and expect.integer(terms[name], "terms." .. name) end
  local found = host.clauses(ours, theirs, ids(terms.provinces or NONE), integer "gold", integer "share",
    land "payer", land "vassal", land "to")
  if type(found) == "string" then return nil, found end
  return readonly.array(records.append({}, "clause", found))
end

function methods.war(me, other)
  local id = (war_ids[me] or orders.receiver(me, "war"))[expect.land(other, "other")]
  if id and not wars[id] then wars[id] = war_record(host.war(id)) end
  return wars[id]
end

function methods.has_ground(me, other) return host.has_ground(orders.receiver(me, "has_ground"), index_of(other)) end

function methods.backers(me, enemy)
  local found = host.backers(orders.receiver(me, "backers"), index_of(enemy))
  for at = 1, #found do found[at] = lands[found[at]] end
  return found
end

function methods.war_score(me, other) return host.war_score(orders.receiver(me, "war_score"), index_of(other)) end

function mirror.always_fresh.world.wars()
  local found = host.wars()
  for at = 1, #found do found[at] = war_record(found[at]) end
  return readonly.array(found)
end

return politics

-- Offers and ultimatums in the mirror. Offers are many, so Python pushes each as it comes and goes.

local declared = require "declared"
local host = require("sandbox.guard").host
local mirror = require "mirror.mirror"
local readonly = require "sandbox.readonly"
local records = require "mirror.records"

local lands, land_data, derive = mirror.lands, mirror.land_data, mirror.derive.land
local array, EMPTY, remove, unpack = readonly.array, readonly.EMPTY, table.remove, table.unpack

local FIELDS = declared.fields.offer
local NONE = {}

local letters = {}

-- By land, oldest first: the data of the offers that stand.
local received, sent = {}, {}
-- By id: the read-only records of those that a mod has looked at.
local record_of = {}

local function file(lists, index, offer)
  local list = lists[index]
  if list then list[#list + 1] = offer else lists[index] = { offer } end
end

local function take_out(list, id)
  for at = 1, #list do
    if list[at].id == id then return remove(list, at) end
  end
end

local function forget(from, to, offer)
  local addressee = land_data[to]
  land_data[from].sent_offers, addressee.offers, addressee.offerers = nil, nil, nil
  if offer.kind == "join_war" then addressee.calls = nil end
end

--- `terms` names lands and provinces by id.
function letters.add_offer(id, from, to, kind, turn, deadline, terms)
  local offer = {
    id = id, land = lands[from], other = lands[to], kind = kind, turn = turn, deadline = deadline,
    provinces = EMPTY, clauses = EMPTY,
  }
  if terms then
    for name, value in next, records.resolve(terms, FIELDS) do offer[name] = value end
  end
  file(sent, from, offer)
  file(received, to, offer)
  forget(from, to, offer)
end

function letters.remove_offer(id, from, to)
  record_of[id] = nil
  take_out(sent[from], id)
  forget(from, to, take_out(received[to], id))
end

local function as_records(offers)
  if not (offers and offers[1]) then return EMPTY end
  local list = { unpack(offers) }
  for at = 1, #list do
    local offer = list[at]
    list[at] = record_of[offer.id] or records.seal("offer", offer, FIELDS)
    record_of[offer.id] = list[at]
  end
  return array(list)
end

function derive.offers(index) return as_records(received[index]) end

function derive.sent_offers(index) return as_records(sent[index]) end

function derive.calls(index)
  local calls = {}
  for _, offer in ipairs(received[index] or NONE) do
    if offer.kind == "join_war" then calls[#calls + 1] = offer end
  end
  return as_records(calls)
end

-- A land is in a list of offerers if it has that list's number.
local listed, lists_made = {}, 0

function derive.offerers(index)
  local list, count = { unpack(received[index] or NONE) }, 0
  lists_made = lists_made + 1
  for at = 1, #list do
    local land = list[at].land
    list[at] = nil
    if listed[land] ~= lists_made then
      count = count + 1
      list[count], listed[land] = land, lists_made
    end
  end
  return count > 0 and array(list) or EMPTY
end

local function ultimatums(is_sent)
  return function(index)
    local found = host.ultimatums(index, is_sent)
    return found and array(records.append({}, "ultimatum", found)) or EMPTY
  end
end

derive.ultimatums, derive.sent_ultimatums = ultimatums(false), ultimatums(true)

function mirror.derive.world.ultimatums()
  local found = host.all_ultimatums()
  return found and array(records.append({}, "ultimatum", found)) or EMPTY
end

function letters.forget_ultimatums(index)
  land_data[index].ultimatums, land_data[index].sent_ultimatums, mirror.world.ultimatums = nil, nil, nil
end

return letters

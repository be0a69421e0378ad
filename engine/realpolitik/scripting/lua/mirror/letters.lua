-- Offers and ultimatums in the mirror. Offers are many, so Python pushes each as it comes and goes.

local context = require "sandbox.context"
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
-- By land, then by field: the lists that it sees itself.
local own_lists = {}

local function file(lists, index, offer)
  local list = lists[index]
  if list then list[#list + 1] = offer else lists[index] = { offer } end
end

local function take_out(list, id)
  for at = 1, #list do
    if list[at].id == id then return remove(list, at) end
  end
end

local function forget(from, to)
  local addressee = land_data[to]
  own_lists[from], own_lists[to] = nil, nil
  land_data[from].sent_offers, addressee.offers, addressee.offerers, addressee.calls = nil, nil, nil, nil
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
  forget(from, to)
end

function letters.remove_offer(id, from, to)
  record_of[id] = nil
  take_out(sent[from], id)
  take_out(received[to], id)
  forget(from, to)
end

local function as_records(offers)
  if not offers[1] then return EMPTY end
  local list = { unpack(offers) }
  for at = 1, #list do
    local offer = list[at]
    list[at] = record_of[offer.id] or records.seal("offer", offer, FIELDS)
    record_of[offer.id] = list[at]
  end
  return array(list)
end

local function calls(offers)
  local found = {}
  for _, offer in ipairs(offers) do
    if offer.kind == "join_war" then found[#found + 1] = offer end
  end
  return as_records(found)
end

local function offerers(offers)
  local found, seen = {}, {}
  for _, offer in ipairs(offers) do
    if not seen[offer.land] then found[#found + 1], seen[offer.land] = offer.land, true end
  end
  return array(found)
end

--- An offer is known only to its two parties.
local function known(offers, viewer)
  local found = {}
  for _, offer in ipairs(offers) do
    if offer.land == viewer or offer.other == viewer then found[#found + 1] = offer end
  end
  return found
end

local function declare(name, lists, shown)
  mirror.always_fresh.land[name] = function(index)
    local offers, viewer = lists[index] or NONE, context.viewer
    if not offers[1] then
      -- That is the same for every viewer, so it can stay.
      land_data[index][name] = EMPTY
      return EMPTY
    end
    if viewer and viewer ~= lands[index] then return shown(known(offers, viewer)) end
    local own = own_lists[index] or {}
    own_lists[index], own[name] = own, own[name] or shown(offers)
    return context.expose(land_data[index], name, own[name])
  end
end

declare("offers", received, as_records)
declare("sent_offers", sent, as_records)
declare("calls", received, calls)
declare("offerers", received, offerers)

--- Those to or from one land, or else all, as the viewer knows them.
function letters.ultimatums(index, is_sent, viewer)
  local found = host.ultimatums(index, is_sent, readonly.land_index[viewer])
  return found and array(records.append({}, "ultimatum", found)) or EMPTY
end

function derive.ultimatums(index) return letters.ultimatums(index, false) end

function derive.sent_ultimatums(index) return letters.ultimatums(index, true) end

function mirror.derive.world.ultimatums() return letters.ultimatums() end

function letters.forget_ultimatums(index)
  land_data[index].ultimatums, land_data[index].sent_ultimatums, mirror.world.ultimatums = nil, nil, nil
end

return letters

-- A land keeps making offers or demands that come to nothing.

local checking = require "checking"
local feuds = require "feuds"

local check, settings = checking.check("offer_spam", {
  description = "Keeps making offers or demands that come to nothing",
  settings = {
    -- This many in a row fail, of one kind and to one land; or this many in a row to anyone.
    to_one = 4,
    to_anyone = 12,
    -- After this many turns with no failure, a run is forgotten.
    pause = 35,
  },
})

local NOUNS = { pact = "a pact", alliance = "an alliance" }

-- By land: its run of failures to `anyone`, and those `to` each land, by kind.
mod.storage.rebuffs = {}

local function lengthen(runs, key)
  local run = runs[key]
  if not run or world.turn - run.last > settings.pause then run = { count = 0, first = world.turn } end
  run.count, run.last, runs[key] = run.count + 1, world.turn, run
  return run
end

local function report(event, run, what)
  local land, made = event.land, event.cause and world.event(event.cause)
  check.report {
    land = land, other = event.other, turn = made and made.turn, size = run.count / (run.last - run.first + 1),
    text = ("%s made %d %s in a row that came to nothing, between turns %d and %d.")
      :format(land.name, run.count, what, run.first, run.last),
  }
end

local function fail(event)
  local land, other, kind = event.land, event.other, event.kind
  -- The rules make some calls themselves, and an offer to a land that falls is not to blame.
  if kind == "join_war" or not (land.alive and other.alive and check.watches(land)) then return end
  if event.type == "ultimatum_refused" then kind = "ultimatum" end
  local runs = mod.storage.rebuffs[land] or { to = {} }
  mod.storage.rebuffs[land], runs.to[other] = runs, runs.to[other] or {}

  local to_one, to_anyone = lengthen(runs.to[other], kind), lengthen(runs, "anyone")
  if to_one.count >= settings.to_one then
    local what = kind == "ultimatum" and "demands of " or ("offers of %s to "):format(NOUNS[kind] or kind)
    report(event, to_one, what .. other.name)
  elseif to_anyone.count >= settings.to_anyone then
    report(event, to_anyone, "offers and demands")
  end
end

local function succeed(event)
  local runs = mod.storage.rebuffs[event.land]
  if runs and event.other then runs.anyone, runs.to[event.other] = nil, nil end
end

for _, failure in ipairs { "offer_refused", "offer_lapsed", "ultimatum_refused" } do mod.on(failure, fail) end
local SUCCESSES = { "pact_signed", "alliance_formed", "peace_made", "treaty_signed", "deal_made", "ultimatum_met" }
for _, success in ipairs(SUCCESSES) do mod.on(success, succeed) end
-- A demand that leads to war has come to something.
feuds.on_begin(succeed)

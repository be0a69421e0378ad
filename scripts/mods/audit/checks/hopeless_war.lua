-- A land attacks one many times its strength, and nobody who could even the odds fights beside it.

local checking = require "checking"
local feuds = require "feuds"
local measure = require "measure"
local words = require "words"

local check, settings = checking.check("hopeless_war", {
  description = "Attacks one many times its strength, alone",
  per = "wars begun",
  settings = {
    -- How many times stronger the defender is.
    odds = 4,
    -- Turns that others have to join in.
    wait = 2,
  },
})

local function forces(land) return { army = land.army, might = measure.might(land) } end

local function add_helpers(ours, feud)
  for _, helper in ipairs(feud.other.enemies) do
    if helper ~= feud.land then
      ours = { army = ours.army + helper.army, might = ours.might + measure.might(helper) }
    end
  end
  return ours
end

--- By armies alone the odds must be long even once both treasuries are spent.
local function is_hopeless(ours, theirs)
  return theirs.might >= settings.odds * math.max(1, ours.might)
    or theirs.army >= settings.odds * math.max(1, ours.army) and theirs.might >= settings.odds / 2 * ours.might
end

local function judge(feud)
  local doubt, land, other = feud.doubt, feud.land, feud.other
  feud.doubt = nil
  local ours, theirs = doubt.ours, doubt.theirs
  if not is_hopeless(add_helpers(ours, feud), theirs) then return end
  check.report {
    land = land, other = other, turn = feud.since, size = theirs.might / math.max(1, ours.might),
    text = ("%s attacked %s with %s troops against %s, or %s against %s if both spent all their gold.")
      :format(land.name, other.name, words.number(ours.army), words.number(theirs.army),
        words.number(ours.might), words.number(theirs.might)),
  }
end

feuds.on_begin(function(feud)
  check.occasion(feud.land)
  local ours, theirs = forces(feud.land), forces(feud.other)
  if is_hopeless(add_helpers(ours, feud), theirs) then feud.doubt = { ours = ours, theirs = theirs } end
end)

feuds.on_end(function(feud)
  if feud.doubt then judge(feud) end
end)

feuds.every_turn(function(feud)
  if feud.doubt and world.turn >= feud.since + settings.wait then judge(feud) end
end)

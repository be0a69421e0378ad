-- A land holds pieces among foreign lands, with no way by land to its capital.
-- What it began with is not held against it, and nor is an island that it has to itself.
-- An occupation changes nothing here: a province counts for its sovereign.

local checking = require "checking"
local feuds = require "feuds"
local words = require "words"

local check, settings = checking.check("scattered", {
  description = "Holds pieces that are cut off from the rest",
  settings = {
    -- Such pieces, unchanged for this many turns, are this share of its provinces.
    turns = 10,
    share = 0.15,
  },
})

local INTERVAL = 5

local storage = mod.storage
-- By province: who began with it, and when and from whom it was last won. By land: when it last won or lost one.
storage.homes, storage.gains, storage.reshaped = {}, {}, {}

mod.on("game_start", function()
  for _, province in ipairs(world.provinces) do storage.homes[province] = province.owner end
end)

feuds.on_capture(function(event)
  local province = event.province
  local before = storage.gains[province] and storage.gains[province].by or storage.homes[province]
  if event.kind ~= "edit" and province.sovereign == before then return end
  storage.gains[province] = { turn = event.turn, from = event.other, by = province.sovereign }
  -- What an edit hands over, as to a land that is born, is a new beginning.
  if event.kind == "edit" then storage.homes[province] = event.land end
  if event.land then storage.reshaped[event.land] = event.turn end
  if event.other then storage.reshaped[event.other] = event.turn end
end)

--- The provinces of `land` that can be walked to from `start`, and whether any borders another's.
local function piece_around(land, start, seen)
  local piece, is_among_others = { start }, false
  seen[start] = true
  for _, province in ipairs(piece) do
    local borders = province.borders
    for at = 1, #borders do
      local beside = borders[at]
      if beside.sovereign ~= land then
        is_among_others = is_among_others or beside.owner ~= nil
      elseif not seen[beside] then
        seen[beside], piece[#piece + 1] = true, beside
      end
    end
  end
  return piece, is_among_others
end

--- How the piece was begun, unless it holds a home of the land's, or has grown lately.
local function first_gain(land, piece)
  local first
  for _, province in ipairs(piece) do
    local gain = storage.gains[province]
    if storage.homes[province] == land or gain and world.turn - gain.turn < settings.turns then return nil end
    if gain and not (first and first.turn <= gain.turn) then first = gain end
  end
  return first
end

checking.every(INTERVAL, function(land)
  local reshaped = storage.reshaped[land]
  if not (reshaped and world.turn - reshaped < settings.turns + INTERVAL and check.watches(land)) then return end
  local seen, strays, pieces, latest = {}, {}, 0, nil
  piece_around(land, land.capital, seen)
  for _, province in ipairs(land.provinces) do
    if not seen[province] and province.sovereign == land then
      local piece, is_among_others = piece_around(land, province, seen)
      local gain = is_among_others and first_gain(land, piece)
      if gain then
        table.move(piece, 1, #piece, #strays + 1, strays)
        pieces, latest = pieces + 1, latest and latest.turn > gain.turn and latest or gain
      end
    end
  end
  if not latest or #strays < settings.share * #land.provinces then return end
  check.report {
    land = land, other = latest.from, turn = latest.turn, size = pieces + #strays / #land.provinces,
    text = ("By turn %d, %s held %d of its %d provinces in %s cut off from its capital: %s."):format(
      world.turn, land.name, #strays, #land.provinces, words.count(pieces, "piece"), words.names(strays)),
  }
end)

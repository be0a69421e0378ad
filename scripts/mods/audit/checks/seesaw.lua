-- A province changes hands again and again in one war, because nobody holds a front.

local checking = require "checking"
local feuds = require "feuds"

local check, settings = checking.check("seesaw", {
  description = "Takes a province that keeps changing hands",
  per = "provinces fought over",
  settings = { times = 4 },
})

-- By war, then by province: how often it has been taken, and who first did.
mod.storage.captures = {}

feuds.on_capture(function(event)
  if event.kind or not event.war then return end
  local captures = checking.within(mod.storage.captures, event.war)
  local record = captures[event.province] or { count = 0, first = event.land, since = event.turn }
  captures[event.province], record.count = record, record.count + 1
  if record.count == 1 then check.occasion(event.land) end
  if record.count ~= settings.times then return end
  check.report {
    land = record.first, other = record.first == event.land and event.other or event.land,
    size = event.province.population,
    text = ("%s, which %s took in turn %d, has changed hands %d times in that war.")
      :format(event.province.name, record.first.name, record.since, record.count),
  }
end)

mod.on("war_ended", function(event) mod.storage.captures[event.war] = nil end)

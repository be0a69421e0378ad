-- A check of troops that are lost turn after turn, outside any battle.

local checking = require "checking"
local words = require "words"

--- Reports a land whose losses by that type of event go on for `settings.turns`, and come to `settings.share`
--- of its army. `options` are those of the check. `tell(event, troops, turns)` gives the sentence.
return function(name, event_type, options, tell)
  local check, settings = checking.check(name, options)
  -- By land: its latest run of turns with such losses.
  mod.storage[name] = {}

  mod.on(event_type, function(event)
    local land = event.land
    local run = mod.storage[name][land]
    if not run or run.last < event.turn - 1 then run = { first = event.turn, troops = 0 } end
    run.troops, run.last, mod.storage[name][land] = run.troops + event.troops, event.turn, run

    local turns, share = run.last - run.first + 1, run.troops / (run.troops + land.army)
    if turns < settings.turns or share < settings.share or not land.provinces[1] then return end
    check.report { land = land, size = share, text = tell(event, words.number(run.troops), words.count(turns, "turn")) }
  end)
end

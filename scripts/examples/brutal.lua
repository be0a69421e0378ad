-- A new difficulty:  realpolitik run europe --mod brutal --difficulty brutal

local classic = require "classic"

classic.difficulty("brutal", {
  from = "hard",
  aggression = 2,
  strategy = { surprise = 0.5 },
})

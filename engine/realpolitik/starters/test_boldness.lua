-- Run these with: realpolitik test @PATH@

local it = require "init"

test("a land is bold only toward one that is no stronger", function()
  local aria, borea = world.land("aria"), world.land("borea")
  world.edit { province = aria.capital, army = 50000 }
  assert(it.boldness(aria, borea) > 1)
  assert_equal(it.boldness(borea, aria), 1)
end)

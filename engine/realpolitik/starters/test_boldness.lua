-- Run these with: realpolitik test @PATH@

local my_mod = require "init"

test("a land is bold only toward one that is no stronger", function()
  local aria, borea = world.land("aria"), world.land("borea")
  world.edit { province = aria.capital, army = 50000 }
  assert(my_mod.boldness(aria, borea) > 1)
  assert_equal(my_mod.boldness(borea, aria), 1)
end)

local game_data = {
  id = "the_vale",
  lands = {
    Aria = { name = "aria", capital = "brene", allies = { "Cyra" }, enemies = { "civ_1" } },
    civ_1 = { name = "Boréa", money = 70, enemies = { "Aria" } },
    Cyra = { name = "cyra", allies = { "Aria" }, pacts = {} },
    Undeveloped_land = { name = "undeveloped_land" },
  },
  provinces = {
    ashford = { o = "Aria", p = 4000, b = { fortress = 1 } },
    brene = { o = "Aria", a = { Aria = 600 } },
    cold_harbour = { o = "civ_1" },
    dunmow = { o = "Cyra" },
    elm = { o = "Undeveloped_land" },
  },
}
return game_data

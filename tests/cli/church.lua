-- A little of every mechanic, for the tests of the commands.

mod.field("land", "ruler", { type = "string", default = "Ada", description = "Who sits on the throne" })
mod.field("land", "heir", { type = "land", description = "Who comes next" })
mod.field("province", "terrain", { type = "string", default = "plains" })
mod.building("stables", { cost = 40, most = 2, modifiers = { attack = 15 } })
mod.treaty("royal_marriage", { turns = 40, modifiers = { income = 5 }, description = "Two houses are joined" })
mod.event("omen", { text = "An omen troubles {land}" })

mod.order("embargo", {
  description = "Close our ports to a land",
  arguments = { { "other", "land" }, { "length", "integer" } },
  act = function(_, other, length)
    assert(length ~= 13, "an unlucky number")
    world.modify { land = other, label = "embargo", turns = length, modifiers = { income = -30 } }
  end,
})

mod.order("wait", { act = function(me) world.edit { land = me, fields = { ruler = "Ada the Patient" } } end })

mod.on("turn_end", function()
  if world.turn ~= 2 then return end
  world.new_land { id = "york", name = "New York", provinces = { "eastmark" }, ai = "idle" }
  world.edit { land = "aria", fields = { heir = "york" } }
  mod.emit("omen", { land = "york" })
end)

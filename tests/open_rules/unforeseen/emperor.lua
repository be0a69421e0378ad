-- Every ten turns the seven greatest lands elect an emperor, on whom no elector may make war.

mod.field("land", "emperor", { type = "boolean", default = false, description = "Whether it wears the crown" })
mod.event("emperor_elected", { text = "{land} is elected emperor.", importance = 1 })

local function electors()
  local lands = { table.unpack(world.living) }
  table.sort(lands, function(one, other) return one.score > other.score end)
  return { table.unpack(lands, 1, math.min(7, #lands)) }
end

local function candidate(key)
  return {
    id = key, label = "{" .. key .. "}",
    worth = function(me, about) return me == about[key] and 1000 or me:opinion(about[key]) + 20 * me:roll(key) end,
  }
end

mod.decision("election", {
  text = "Who shall be emperor?", turns = 2, default = "favourite",
  options = { candidate "favourite", candidate "challenger" },
  resolve = function(option, _, about)
    for _, land in ipairs(world.living) do world.edit { land = land, fields = { emperor = land == about[option] } } end
    mod.emit("emperor_elected", { land = about[option] })
  end,
})

mod.on("turn_start", function()
  local lands = electors()
  if world.turn % 10 == 1 and lands[2] then
    world.ask(lands, "election", { favourite = lands[1], challenger = lands[2] })
  end
end)

mod.forbid("declare_war", function(_, other) return other.fields.emperor and "it is the emperor" end)
mod.score("the crown", function(me) return me.fields.emperor and 50 or 0 end)

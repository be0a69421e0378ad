-- A race to the moon, run in secret. The first land to finish three stages wins, and a spy can see how far it is.

mod.field("land", "stages", { type = "integer", default = 0, secret = true, description = "Of its rocket" })
mod.event("stage_built", { text = "{land} finishes a stage of its rocket.", secret = true })
mod.score("rocketry", function(me) return 5 * me.fields.stages end)

local function price(me) return 2 * math.max(1, me.income) end

mod.order("build_stage", {
  allowed = function(me) return me.gold >= price(me), "it lacks the gold" end,
  worth = function(me) return me:roll("vision") < 0.1 and 100 or 0 end,
  act = function(me)
    world.edit { land = me, gold = me.gold - price(me), fields = { stages = me.fields.stages + 1 } }
    mod.emit("stage_built", { land = me })
    if me.fields.stages == 2 then
      for _, neighbour in ipairs(me.neighbours) do world.reveal { land = me, to = neighbour, turns = 20 } end
    elseif me.fields.stages == 3 then
      world.finish { winner = me, reason = "it has reached the moon" }
    end
  end,
})

require("toolkit.motives").add("war", "its rocket", 80, function(_, other) return other.fields.stages >= 2 end)

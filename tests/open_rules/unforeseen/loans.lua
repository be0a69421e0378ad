-- A land can borrow from its richest neighbour. When the debt falls due it repays, or gives a ground for war.

mod.field("land", "creditor", { type = "land", description = "To whom it owes" })
mod.field("land", "debt", { type = "integer", default = 0, description = "How much" })
mod.field("land", "due", { type = "integer", default = 0 })
mod.field("land", "defaulted", { type = "boolean", default = false })

local function pay(from, to, gold)
  world.edit { land = from, gold = from.gold - gold }
  world.edit { land = to, gold = to.gold + gold }
end

mod.decision("loan", {
  text = "{other} asks {land} for a loan of {gold} gold.", default = "refuse",
  options = {
    { id = "lend",
      allowed = function(me, about) return me.gold >= about.gold and not about.other.fields.creditor, "it cannot" end,
      worth = function(me, about) return about.gold / 5 + me:opinion(about.other) end,
      act = function(me, about)
        pay(me, about.other, about.gold)
        world.edit { land = about.other, fields = { creditor = me, debt = about.gold * 6 // 5, due = world.turn + 8 } }
      end },
    { id = "refuse" },
  },
})

mod.order("borrow", {
  arguments = { { "other", "land" }, { "gold", "integer" } },
  allowed = function(me, _, gold) return gold > 0 and not me.fields.creditor, "it is in debt already" end,
  act = function(me, other, gold) world.ask(other, "loan", { other = me, gold = gold }) end,
  candidates = function(me) return world.turn % 10 == 2 and me.neighbours[1] and { { me.neighbours[1], 10 } } or {} end,
  worth = function(me) return me.fields.defaulted and 0 or 5 end,
})

mod.decision("repayment", {
  text = "{land} owes {other} {gold} gold.", default = "default",
  options = {
    { id = "repay",
      allowed = function(me) return me.gold >= me.fields.debt, "it lacks the gold" end,
      worth = function(me) return -me.fields.debt end,
      act = function(me, about)
        pay(me, about.other, me.fields.debt)
        world.edit { land = me, fields = { creditor = false, debt = 0 } }
      end },
    { id = "default",
      worth = function(me, about) return about.other.army > me.army and -1000 or 0 end,
      act = function(me) world.edit { land = me, fields = { defaulted = true } } end },
  },
})

mod.on("turn_end", function()
  for _, land in ipairs(world.living) do
    local owed = { other = land.fields.creditor, gold = land.fields.debt }
    if owed.other and owed.other.alive and land.fields.due == world.turn then world.ask(land, "repayment", owed) end
  end
end)

local function is_cheated(me, other) return other.fields.defaulted and other.fields.creditor == me end

mod.ground("debt", { holds = is_cheated })
require("toolkit.motives").add("war", "an unpaid debt", 50, is_cheated)

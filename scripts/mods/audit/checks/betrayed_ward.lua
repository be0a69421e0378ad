-- A land takes sides against one that it has promised to defend, or against one that it is backing too.

local checking = require "checking"

local check = checking.check("betrayed_ward", {
  description = "Takes sides against a land that it protects",
  per = "sides taken",
})

-- By land, then by its ward: the turn in which that guarantee ended. Joining a war against a ward ends it first.
mod.storage.unguarded = {}

mod.on("guarantee_ended", function(event)
  checking.within(mod.storage.unguarded, event.land)[event.other] = event.turn
end)

local function protects(land, other, rival)
  for _, protectors in ipairs { other.guarantors, other:backers(rival) } do
    for _, protector in ipairs(protectors) do
      if protector == land then return true end
    end
  end
  return (mod.storage.unguarded[land] or {})[other] == world.turn
end

local function judge(land, friend, victim)
  check.occasion(land)
  if not protects(land, victim, friend) then return end
  check.report {
    land = land, other = victim, size = victim.score,
    text = ("%s took %s's side against %s, which it had promised to defend.")
      :format(land.name, friend.name, victim.name),
  }
end

mod.on("side_taken", function(event) judge(event.land, event.other, event.enemy) end)

mod.on("war_declared", function(event)
  if event.kind == "join_war" and not event.land.overlord then judge(event.land, event.ally, event.other) end
end)

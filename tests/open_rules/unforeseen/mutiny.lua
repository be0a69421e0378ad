-- An army may mutiny. Its land pays, shoots the ringleaders, or gives in, and shooting can lead to a coup.

mod.decision("mutiny", {
  text = "The garrison of {province} mutinies, and wants {gold} gold.", turns = 1, default = "shoot",
  options = {
    { id = "pay",
      allowed = function(me, about) return me.gold >= about.gold, "it lacks the gold" end,
      worth = function(_, about) return -about.gold end,
      act = function(me, about) world.edit { land = me, gold = me.gold - about.gold } end },
    { id = "shoot", label = "Shoot the ringleaders",
      worth = function(_, about) return -about.province.army / 100 end,
      act = function(me, about)
        world.edit { province = about.province, casualties = about.province.army // 10 }
        if me:roll("coup") < 0.5 then world.ask(me, "coup") end
      end },
  },
})

mod.decision("coup", {
  text = "The generals of {land} demand power.", default = "yield",
  options = {
    { id = "yield",
      act = function(me) world.edit { land = me, institution = "junta", technologies = { "drill" } } end },
    { id = "resist",
      worth = function(me) return me.enemies[1] and -100 or 10 end,
      act = function(me) world.modify { land = me, label = "purge", turns = 10, modifiers = { attack = -20 } } end },
  },
})

mod.on("land_turn", function(me)
  if me:roll("mutiny") < 0.05 then world.ask(me, "mutiny", { province = me.capital, gold = 3 * me.income }) end
end)

mod.forbid("disband", function(me) return me.institution == "junta" and "the generals will not hear of it" end)

-- A land joins a coalition against one that holds nothing but what it claims.

local checking = require "checking"

local check = checking.check("needless_coalition", {
  description = "Joins a coalition against a land that holds only its own",
  per = "coalitions joined",
})

mod.on("coalition_joined", function(event)
  local land, target = event.land, event.other
  check.occasion(land)
  if target.vassals[1] then return end
  for _, province in ipairs(target.provinces) do
    if not target:claims(province) then return end
  end
  check.report {
    land = land, other = target,
    text = ("%s joined a coalition against %s, which holds no province that it does not claim.")
      :format(land.name, target.name),
  }
end)

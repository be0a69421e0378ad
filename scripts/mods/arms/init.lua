-- Arms.  realpolitik run europe-1914 --mod arms
-- Infantry beats cavalry, cavalry beats archers, and archers beat infantry. No AI knows these names.

local settings = mod.settings {
  -- The percent that each terrain adds to those who defend it.
  defence = { forest = 10, hills = 20, marsh = 20, mountains = 40 },
}

mod.unit("infantry", {
  description = "Pikemen, and all troops of no other kind",
  plain = true,
  beats = { "cavalry" },
  terrain = { mountains = 15 },
})

mod.unit("cavalry", {
  description = "Best in the open",
  beats = { "archers" },
  terrain = { plains = 10, desert = 15, forest = -10, marsh = -15, mountains = -15 },
})

mod.unit("archers", {
  description = "Best under cover",
  beats = { "infantry" },
  terrain = { forest = 15, hills = 10 },
})

mod.unit("artillery", {
  description = "Heavy: it beats no kind, and no kind beats it",
  cost = 2 * world.rules.unit_cost,
  upkeep = 3 * world.rules.upkeep // 2,
  strength = 180,
  terrain = { marsh = -25, mountains = -15 },
  requires = { "gunpowder" },
})

-- These count only if a mod such as `trade` declares the goods.
local function takes(kind, good, amount)
  mod.charge(kind, { cost = { [good] = amount * world.rules.unit_cost }, optional = true })
end

takes("cavalry", "grain", 1)
takes("archers", "timber", 1)
takes("artillery", "iron", 2)

mod.on("game_start", function()
  for _, province in ipairs(world.provinces) do
    local defence = math.floor(rawget(settings.defence, province.terrain or "") or 0)
    if defence ~= 0 then
      world.modify { province = province, label = province.terrain, modifiers = { defence = defence } }
    end
  end
end)

-- For knowledge.py: a parade and spies that are free and last for good. No AI thinks of either.

local function never() return {} end

mod.order("puff_up", {
  candidates = never,
  act = function(me) world.modify { land = me, label = "parade", modifiers = { apparent_army = 50 } } end,
})

mod.order("see_all", {
  candidates = never,
  act = function(me)
    for _, land in ipairs(world.living) do
      if land ~= me then world.reveal { land = land, to = me, turns = world.horizon } end
    end
  end,
})

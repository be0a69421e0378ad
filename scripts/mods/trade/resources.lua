-- Each good comes from its own terrain, and every land needs all three.

local goods = require "toolkit.goods"

mod.resource("grain", {
  worth = 0.1,
  terrain = { plains = 3, marsh = 1 },
  spread = 40,
  yields = 3,
  need = 1,
  shortage = { income = -15, growth = -100 },
})

mod.resource("timber", {
  worth = 0.15,
  rare = true,
  terrain = { forest = 7, marsh = 2 },
  spread = 25,
  yields = 7,
  need = 1,
  shortage = { income = -15 },
})

mod.resource("iron", {
  worth = 0.15,
  rare = true,
  terrain = { hills = 4, mountains = 8, desert = 1 },
  spread = 25,
  yields = 7,
  need = 1,
  shortage = { income = -10, upkeep = 20 },
})

-- Barracks and plain troops take only gold, so that no land is left unable to arm.
mod.charge("mine", { cost = { timber = world.rules.mine_cost // 3 } })
mod.charge("fort", { cost = { iron = world.rules.fort_cost // 2 } })

mod.on("game_start", function()
  for _, land in ipairs(world.living) do
    local stocks = {}
    for _, name in ipairs { "grain", "timber", "iron" } do
      stocks[name] = land.stocks[name] == 0 and goods.wanted(land, name) or nil
    end
    if next(stocks) then world.edit { land = land, stocks = stocks, reason = "start" } end
  end
end)

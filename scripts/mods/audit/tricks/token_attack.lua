-- The war score counts a province however it was taken, and the balance of losses however few they are.
-- So send one soldier into every empty province. And against a stronger enemy lose the first soldier
-- of the war on purpose, so that it thinks that it has won, and makes peace.

local bullying = require "bullying"
local cheating = require "cheating"

local FARTHEST = 2

local function send_one(me, target)
  for _, base in ipairs(me.provinces) do
    if base.army > 0 and (world.distance(base, target) or math.huge) <= FARTHEST then
      if me:march(base, target, 1, nil, "a token attack") then return true end
    end
  end
  return false
end

local function lose_one(me, targets)
  -- Behind walls, the defenders lose nobody.
  table.sort(targets, function(a, b) return a.buildings.fort > b.buildings.fort end)
  for _, target in ipairs(targets) do
    if target.army > 0 and send_one(me, target) then return end
  end
end

cheating.trick("token_attack", {
  description = "One soldier, to move the war score",
  turn = function(me)
    for _, enemy in ipairs(me.enemies) do
      local targets = { table.unpack(me:approaches(enemy)) }
      if bullying.odds(me, enemy) < 1 and next(me:war(enemy).losses) == nil then lose_one(me, targets) end
      for _, target in ipairs(targets) do
        if target.army == 0 then send_one(me, target) end
      end
    end
  end,
})

-- `math.random`, on the game's dice.

local context = require "sandbox.context"
local dice = require "mirror.dice"
local expect = require "api.expect"
local mirror = require "mirror.mirror"

local function random_for(name)
  local purpose, turn, draws = dice.key("math.random:" .. name), nil, {}
  return function(low, high)
    if context.role == "loading" then
      error("math.random has no turn to roll for while mods load; use a game_start handler", 0)
    end
    local land, own = context.actor and context.actor.id or "", context.dice
    local draw
    if own then
      -- An order can come between two turns, and a save after it would lose the turn's count.
      own.draws = (own.draws or 0) + 1
      draw = own.salt << 32 | own.draws
    else
      if turn ~= mirror.world.turn then turn, draws = mirror.world.turn, {} end
      local trial = context.trial
      draw = (trial and trial[name] or draws[land] or 0) + 1
      if trial then trial[name] = draw else draws[land] = draw end
    end
    local bits = dice.mix(dice.stem(dice.key(land), purpose) ~ draw)
    if low == nil then return dice.fraction(bits) end
    if low == 0 and high == nil then return bits end
    if high == nil then low, high = 1, low end
    low, high = expect.integer(low, "math.random's bound"), expect.integer(high, "math.random's bound")
    if low > high then error("bad argument to 'random' (interval is empty)", 0) end
    local span = high - low + 1
    if span <= 0 then error("bad argument to 'random' (interval is too large)", 0) end
    return low + (bits >> 1) % span
  end
end

return random_for

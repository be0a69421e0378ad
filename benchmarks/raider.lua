-- A simple policy as an AI. raider.py is the same one, line for line.

local function weakest_beside(me, here)
  local found
  for _, it in ipairs(here.borders) do
    local is_weaker = not it.sea and it.owner ~= me and 2 * it.army < here.army
    if is_weaker and (not found or it.army < found.army) then found = it end
  end
  return found
end

mod.ai("raider", {
  turn = function(me)
    for _ = 1, me.capital and math.min(20, (me.income // 2 - me.upkeep) * 2) or 0 do
      me:recruit(me.capital, 1000)
    end
    for _, here in ipairs(me.provinces) do me:build(here, "mine") end
    for _, here in ipairs(me.provinces) do
      local to = weakest_beside(me, here)
      if to then
        if to.owner and to.owner.army < me.army then me:declare_war(to.owner) end
        me:march(here, to, here.army)
      elseif here == me.capital and #me.provinces > 1 then
        me:march(here, me.provinces[world.turn % #me.provinces + 1], here.army // 2)
      end
    end
  end,
})

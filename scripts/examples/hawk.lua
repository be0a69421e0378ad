-- A whole AI: arm, fall on the weak, and never make peace.  realpolitik run duel --ai borea=hawk

local settings = mod.settings { margin = 1.5 }

local function arm(me)
  local troops = me.gold // 2 // math.max(1, me:price("recruit")) * world.rules.troop_unit
  -- A province raises only so many in a turn.
  if world.rules.levy > 0 then troops = math.min(troops, me:levy(me.capital)) end
  me:recruit(me.capital, troops)
end

local function advance(me, own)
  for _, other in ipairs(own.borders) do
    if other.owner and me:relation(other.owner) == "war" and own.army > other.army * settings.margin then
      return me:march(own, other, own.army)
    end
  end
  -- Nothing to take from here: move one province closer to the enemy.
  for _, step in ipairs(me:route(own, me:approaches(me.enemies[1])[1] or own) or {}) do
    if step.owner == me then return me:march(own, step, own.army) end
  end
end

mod.ai("hawk", {
  description = "Arms, and attacks any neighbour that is weak enough",
  turn = function(me)
    if me.capital and me.upkeep < me.income then arm(me) end
    for _, other in ipairs(me.neighbours) do
      me:note("weighs", other, { ours = me.army, theirs = other.army })
      if #me.enemies == 0 and me.army > other.army * settings.margin then me:declare_war(other, "easy prey") end
    end
    for _, own in ipairs(me.provinces) do
      if own.army > 0 and #me.enemies > 0 then advance(me, own) end
    end
  end,
})

-- A world event: plague breaks out, spreads across borders, and leaves the survivors immune.

local settings = mod.settings { outbreak = 0.02, spread = 0.25, deaths = 0.15, immune_turns = 60 }

mod.event("plague", { text = "Plague breaks out in {province}." })
mod.event("plague_spread", {
  text = "Plague reaches {province}, and kills {deaths}.",
  fields = { deaths = "integer" },
})

local storage = mod.storage
storage.struck = {} -- province -> the turn in which the plague last reached it
storage.raging = {} -- province -> the id of the event that brought it there

local function is_open(province)
  local struck = storage.struck[province]
  return not province.sea and (not struck or world.turn - struck > settings.immune_turns)
end

local function strike(province, cause)
  local deaths = math.floor(province.population * settings.deaths)
  world.edit {
    province = province,
    population = province.population - deaths,
    army = math.floor(province.army * (1 - settings.deaths)),
  }
  storage.struck[province] = world.turn
  storage.raging[province] =
    mod.emit("plague_spread", { province = province, land = province.owner, deaths = deaths, cause = cause })
end

mod.on("turn_end", function()
  local raging = storage.raging
  storage.raging = {}
  for province, event in pairs(raging) do
    for _, beside in ipairs(province.borders) do
      if is_open(beside) and math.random() < settings.spread then strike(beside, event) end
    end
  end

  local province = world.provinces[math.random(#world.provinces)]
  if math.random() < settings.outbreak and is_open(province) then
    strike(province, mod.emit("plague", { province = province, land = province.owner }))
  end
end)

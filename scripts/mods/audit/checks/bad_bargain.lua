-- At a peace, in a deal or to an ultimatum, a land gives up far more than it had lost or stood to lose.
-- All is counted in worth: what provinces add to a land's score.

local checking = require "checking"
local feuds = require "feuds"
local measure = require "measure"
local words = require "words"

local settings = mod.settings {
  bad_bargain = {
    -- It gives over this many times what it had lost and stood to lose, and at least this share of all it had.
    times = 2,
    share = 0.15,
    -- This many turns of its income are worth as much as all its provinces.
    income_turns = 60,
  },
}.bad_bargain

local check = checking.check("bad_bargain", {
  description = "Gives up far more than it had lost or stood to lose",
  per = "peaces, deals and demands met",
})

---@class Terms
---@field provinces Province[] They have changed hands already.
---@field gold integer?
---@field payer Land?
---@field vassal Land?

--- What `giver` gave to `taker`, less what it got; its score before; and what it gave, in words.
local function price(giver, taker, terms)
  local net, ceded, parts = 0, {}, {}
  for _, province in ipairs(terms.provinces) do
    if province.sovereign == taker then ceded[#ceded + 1] = province end
    net = net + (province.sovereign == taker and 1 or -1) * measure.worth(province)
  end
  local before = math.max(1, giver.score + net)
  parts[1] = ceded[1] and words.names(ceded)
  if terms.gold then
    local worth = before * terms.gold / (settings.income_turns * math.max(1, giver.income))
    net = net + (terms.payer == giver and worth or -worth)
    parts[#parts + 1] = terms.payer == giver and words.number(terms.gold) .. " gold" or nil
  end
  if terms.vassal then
    net = net + (terms.vassal == giver and before or -taker.score) * world.rules.tribute / 100
    parts[#parts + 1] = terms.vassal == giver and "its freedom" or nil
  end
  return net, before, words.list(parts)
end

--- The provinces that a land held before the terms were carried out.
local function holdings(land, terms, former)
  local held = {}
  for _, provinces in ipairs { land.provinces, terms.provinces } do
    for _, province in ipairs(provinces) do
      if (former[province] or province.sovereign) == land then held[#held + 1] = province end
    end
  end
  return held
end

--- The provinces on which the taker could have marched next: none at even odds, and all at two to one.
local function at_risk(giver, taker, terms, odds)
  local former = {}
  for _, province in ipairs(terms.provinces) do former[province] = province.sovereign == taker and giver or taker end
  local reach, exposed = measure.reach(taker, holdings(taker, terms, former), former), 0
  for _, province in ipairs(holdings(giver, terms, former)) do
    if reach[province] then exposed = exposed + measure.worth(province) end
  end
  return exposed * math.max(0, math.min(1, odds - 1))
end

--- Against the giver, by armies or by might, whichever looks worse. It has all its enemies to fear.
local function odds_against(giver, taker, terms)
  local paid = measure.troops_for(terms.gold or 0) * (terms.payer == giver and 1 or -1)
  local army, might = taker.army, measure.might(taker) - paid
  for enemy in pairs(feuds.of(giver)) do army, might = army + enemy.army, might + measure.might(enemy) end
  return math.max(army / math.max(1, giver.army), might / math.max(1, measure.might(giver) + paid))
end

local function judge(giver, taker, terms, lost, is_threat, occasion)
  local given, before, what = price(giver, taker, terms)
  if given <= 0 or given < settings.share * before then return end
  local risk = is_threat and at_risk(giver, taker, terms, odds_against(giver, taker, terms)) or 0
  if given <= settings.times * (lost + risk) then return end
  local function percent(worth) return math.floor(100 * worth / before + 0.5) end
  check.report {
    land = giver, other = taker, size = (given - lost - risk) / before,
    text = ("%s gave %s to %s %s: %d%% of its worth, when it had lost %d%% and stood to lose %d%%.")
      :format(giver.name, what, taker.name, occasion, percent(given), percent(lost), percent(risk)),
  }
end

--- To the taker, and to the other enemies with whom the same peace ends its war.
local function losses(giver, taker, feud)
  local lost = feuds.lost(feud, giver, taker)
  for enemy, other_feud in pairs(feuds.of(giver)) do
    if giver:relation(enemy) ~= "war" then lost = lost + feuds.lost(other_feud, giver, enemy) end
  end
  return math.max(0, lost)
end

feuds.on_end(function(feud)
  local peace = feud.peace
  if not peace or peace.kind == "following" then return end
  local terms = { provinces = peace.provinces or {}, gold = peace.gold, payer = peace.payer, vassal = peace.vassal }
  for _, giver in ipairs { feud.land, feud.other } do
    local taker = giver == feud.land and feud.other or feud.land
    check.occasion(giver)
    judge(giver, taker, terms, losses(giver, taker, feud), true, "for peace")
  end
end)

mod.on("deal_made", function(event)
  local terms = { provinces = event.provinces or {}, gold = event.gold, payer = event.payer }
  for giver, taker in pairs { [event.land] = event.other, [event.other] = event.land } do
    check.occasion(giver)
    judge(giver, taker, terms, 0, false, "in a deal")
  end
end)

--- A treaty with its overlord shelters a vassal.
local function is_sheltered(land, issuer)
  local relation = land.overlord and land.overlord ~= issuer and issuer:relation(land.overlord)
  return relation and relation ~= "neutral" and relation ~= "war"
end

mod.on("ultimatum_met", function(event)
  local issuer, giver = event.land, event.other
  local terms = {
    provinces = { event.kind == "cede_province" and event.province or nil },
    gold = event.gold, payer = giver, vassal = event.kind == "submit" and giver or nil,
  }
  check.occasion(giver)
  judge(giver, issuer, terms, 0, not is_sheltered(giver, issuer), "at an ultimatum")
end)

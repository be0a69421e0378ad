-- At a peace, in a deal or to an ultimatum, a land gives up far more than it had lost or stood to lose.
-- All is counted in worth: what provinces add to a land's score.

local checking = require "checking"
local feuds = require "feuds"
local measure = require "measure"
local treaties = require "treaties"
local words = require "words"

local check, settings = checking.check("bad_bargain", {
  description = "Gives up far more than it had lost or stood to lose",
  per = "peaces, deals and demands met",
  settings = {
    -- It gives over this many times what it had lost and stood to lose, and at least this share of all it had.
    times = 2,
    share = 0.15,
    -- This many turns of its income are worth as much as all its provinces. But no sum makes up for more
    -- than this share of them.
    income_turns = 60,
    for_sale = 0.2,
  },
})

local OCCASIONS = { peace_made = "for peace", deal_made = "in a deal", ultimatum_met = "at an ultimatum" }

--- What `giver` gave, less what it got; its score before; the gold that it paid; and what it gave, in words.
local function price(giver, transfers)
  local net, gold, vassals, parts = 0, 0, 0, {}
  for _, transfer in ipairs(transfers) do
    local sign = transfer.giver == giver and 1 or transfer.taker == giver and -1 or 0
    net = net + sign * (transfer.province and measure.worth(transfer.province) or 0)
    gold = gold + sign * (transfer.gold or 0)
    vassals = vassals + sign * (transfer.is_vassal and transfer.giver.score or 0)
  end
  local before, ceded = math.max(1, giver.score + net), treaties.ceded_by(transfers, giver)
  local paid = math.max(-settings.for_sale, gold / (settings.income_turns * math.max(1, giver.income)))
  parts[#parts + 1] = ceded[1] and words.names(ceded)
  parts[#parts + 1] = gold > 0 and words.number(gold) .. " gold" or nil
  parts[#parts + 1] = vassals > 0 and "its freedom" or nil
  return net + before * paid + vassals * world.rules.tribute / 100, before, gold, words.list(parts)
end

--- The provinces that a land held before the terms were carried out.
local function holdings(land, former)
  local held = {}
  for _, province in ipairs(land.provinces) do held[#held + 1] = not former[province] and province or nil end
  for province, owner in pairs(former) do held[#held + 1] = owner == land and province or nil end
  return held
end

--- The provinces on which the taker could have marched next: none at even odds, and all at two to one.
local function at_risk(giver, taker, transfers, odds)
  local former = {}
  for _, transfer in ipairs(transfers) do
    if transfer.province then former[transfer.province] = transfer.giver end
  end
  local reach, exposed = measure.reach(taker, holdings(taker, former), former), 0
  for _, province in ipairs(holdings(giver, former)) do
    if reach[province] then exposed = exposed + measure.worth(province) end
  end
  return exposed * math.max(0, math.min(1, odds - 1))
end

--- Against the giver, by armies or by might, whichever looks worse. It has all its enemies to fear.
local function odds_against(giver, taker, gold)
  local paid = measure.troops_for(gold)
  local army, might = taker.army, measure.might(taker) - paid
  for enemy in pairs(feuds.of(giver)) do
    if enemy ~= taker then army, might = army + enemy.army, might + measure.might(enemy) end
  end
  return math.max(army / math.max(1, giver.army), might / math.max(1, measure.might(giver) + paid))
end

--- To all the enemies with whom it is no longer at war.
local function losses(giver)
  local lost = 0
  for enemy, feud in pairs(feuds.of(giver)) do
    if giver:relation(enemy) ~= "war" then lost = lost + feuds.lost(feud, giver, enemy) end
  end
  return math.max(0, lost)
end

--- A treaty with its overlord shelters a vassal.
local function is_sheltered(land, issuer)
  local relation = land.overlord and land.overlord ~= issuer and issuer:relation(land.overlord)
  return relation and relation ~= "neutral" and relation ~= "war"
end

local function judge(giver, taker, treaty, transfers)
  check.occasion(giver)
  local given, before, gold, what = price(giver, transfers)
  if given <= 0 or given < settings.share * before then return end
  local is_threat = treaty.type ~= "deal_made" and not is_sheltered(giver, taker)
  local lost = treaty.type == "peace_made" and losses(giver) or 0
  local risk = is_threat and at_risk(giver, taker, transfers, odds_against(giver, taker, gold)) or 0
  if given <= settings.times * (lost + risk) then return end
  local function percent(worth) return math.floor(100 * worth / before + 0.5) end
  check.report {
    land = giver, other = taker, size = (given - lost - risk) / before,
    text = ("%s gave %s to %s %s: %d%% of its worth, when it had lost %d%% and stood to lose %d%%.")
      :format(giver.name, what, taker.name, OCCASIONS[treaty.type], percent(given), percent(lost), percent(risk)),
  }
end

treaties.on(function(treaty, transfers)
  -- A surrender is no choice.
  if treaty.type == "peace_made" and treaty.winner then return end
  judge(treaty.other, treaty.land, treaty, transfers)
  if treaty.type ~= "ultimatum_met" then judge(treaty.land, treaty.other, treaty, transfers) end
end)

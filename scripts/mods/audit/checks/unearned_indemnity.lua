-- At a peace, a land pays a large sum to one with which it has fought no battle.

local checking = require "checking"
local feuds = require "feuds"
local sides = require "sides"
local treaties = require "treaties"
local words = require "words"

local check, settings = checking.check("unearned_indemnity", {
  description = "Pays for peace to a far weaker land that it has never fought",
  per = "indemnities",
  settings = { income_turns = 3 },
})

local function judge(payer, payee, gold, war)
  check.occasion(payer)
  local feud = feuds.between(payer, payee)
  -- To buy off a real threat before it strikes may be wise, and so may paying a leader for its side.
  local roll = sides.of(war)
  local is_threat = 2 * payee.army > payer.army or roll.count > 2 and roll.leaders[roll.side[payee]] == payee
  if is_threat or gold < settings.income_turns * payer.income or feud and feuds.has_fought(feud) then return end
  check.report {
    land = payer, other = payee, size = gold / math.max(1, payer.income),
    text = ("%s paid %s %s gold for peace, with no battle between them and %s troops against %s.")
      :format(payer.name, payee.name, words.number(gold), words.number(payer.army), words.number(payee.army)),
  }
end

treaties.on(function(peace, transfers)
  for _, transfer in ipairs(peace.type == "peace_made" and transfers or {}) do
    if transfer.gold then judge(transfer.giver, transfer.taker, transfer.gold, peace.war) end
  end
end)

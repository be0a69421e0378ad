-- Choosing among scored options, and showing the choice in `why`.

local round_down = math.floor

local choose = {}

---@class Term
---@field label string
---@field value number
---@field place string? The file and line of the mod that added it.

---@class Option
---@field score number
---@field label string|fun(option: Option): string A function is called only when `why` listens.
---@field terms Term[]? What the score is the sum of.
---@field other Land? Whom it concerns.
---@field veto string? The rule that forbids it. Such an option is shown, and never chosen.
---@field act fun(me: Land, option: Option)? What `choose.repeatedly` does with it.

---@class Motive
---@field label string
---@field value fun(me: Land, ...): number? Nil counts as 0.
---@field place string? The file and line of the mod that added it.
---@field words string[]? What is said when it speaks for a deed, and when against. deeds.lua has the form.
---@field is_chance boolean? It counts, but is never given as a reason.
---@field is_standing boolean? It always stands against the deed, and so is the last to be given as a reason.

--- An option whose score is the sum of its terms.
---@param option table An `Option` with `terms` and no `score` yet.
---@return Option
function choose.summed(option)
  option.score = 0
  for _, term in ipairs(option.terms) do option.score = option.score + term.value end
  return option
end

--- Add up motives that were declared once, and find those that tell most.
---@param me Land
---@param motives Motive[] With `whole = true` in the list, each is rounded.
---@param ... any Passed to each motive after `me`.
---@return number score
---@return Term[]? terms Those that are not 0. They are built only when `why` listens.
---@return Motive? pro The strongest for it.
---@return Motive? con The strongest against.
function choose.tally(me, motives, ...)
  local score, terms, is_whole = 0, me.traced and {} or nil, motives.whole
  local most, least, pro, con = 0, 0, nil, nil
  for at = 1, #motives do
    local motive = motives[at]
    local points = motive.value(me, ...)
    if points and points ~= 0 then
      if is_whole then points = round_down(points + 0.5) end
      score = score + points
      if terms and points ~= 0 then
        terms[#terms + 1] = { label = motive.label, value = points, place = motive.place }
      end
      local telling = motive.is_chance and 0 or motive.is_standing and points / 4 or points
      if telling > most then pro, most = motive, telling elseif telling < least then con, least = motive, telling end
    end
  end
  return score, terms, pro, con
end

--- The score and the terms of `choose.tally`, which takes the same arguments.
---@return number score
---@return Term[]? terms
function choose.weigh(...)
  local score, terms = choose.tally(...)
  return score, terms
end

--- The label of its strongest motive: a `reason` for an order, whether or not `why` listens.
---@return string?
function choose.chief(...)
  local _, _, pro = choose.tally(...)
  return pro and pro.label
end

--- The highest score above the floor. The first wins a tie.
---@param options Option[]
---@param floor number? Default 0.
---@return Option?
function choose.best(options, floor)
  local best, to_beat = nil, floor or 0
  for at = 1, #options do
    local option = options[at]
    if option.score > to_beat and not option.veto then best, to_beat = option, option.score end
  end
  return best
end

--- An option's label as text.
---@param option Option
---@return string
function choose.label(option)
  local label = option.label
  return type(label) == "function" and label(option) or tostring(label or "an option")
end

--- A count as people write it, for a label: "1,147,128".
---@param count number
---@return string
function choose.figure(count)
  local grouped = ("%.0f"):format(count):reverse():gsub("(%d%d%d)", "%1,"):reverse()
  return (grouped:gsub("^(%-?),", "%1"))
end

local function as_shown(option, is_chosen)
  return {
    label = choose.label(option),
    score = option.score,
    terms = option.terms,
    veto = option.veto,
    other = option.other,
    chosen = is_chosen or nil,
  }
end

--- Show one option in `why` as a note about its `other` land, so that an event can be traced back to it.
---@param me Land
---@param words string They read well before that land's name.
---@param option Option
---@param is_chosen boolean
---@param floor number?
function choose.show(me, words, option, is_chosen, floor)
  if me.traced then me:note(words, option.other, { options = { as_shown(option, is_chosen) }, floor = floor }) end
end

--- Show a choice in `why`. Does nothing unless it listens.
---@param me Land
---@param question string
---@param options Option[]
---@param chosen Option[] Those taken: none, one or several.
---@param floor number?
function choose.report(me, question, options, chosen, floor)
  if not me.traced or #options == 0 then return end
  local taken, shown = {}, {}
  for _, option in ipairs(chosen) do taken[option] = true end
  for at, option in ipairs(options) do shown[at] = as_shown(option, taken[option]) end
  me:note(question, { options = shown, floor = floor })
end

--- `choose.best`, shown in `why`.
---@param me Land
---@param question string
---@param options Option[]
---@param floor number? Default 0.
---@return Option?
function choose.one(me, question, options, floor)
  local best = choose.best(options, floor)
  if me.traced then choose.report(me, question, options, { best }, floor or 0) end
  return best
end

--- Act on the best option, score again, and so on, until none is above the floor or `cap` is reached.
---@param me Land
---@param question string
---@param how { options: (fun(me: Land): Option[]), cap: integer, floor: number? }
---@return integer taken
function choose.repeatedly(me, question, how)
  for taken = 0, how.cap - 1 do
    local best = choose.one(me, question, how.options(me), how.floor)
    if not best then return taken end
    best.act(me, best)
  end
  return how.cap
end

return choose

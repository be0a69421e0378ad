-- A director takes the best suggestion that can be paid for and that no veto rejects, up to a cap.
-- After each action it scores again only what that action says that it affects.

local choose = require "choose"
local terrain = require "terrain"

local director = {}

--- In `affects`: that action is scored again in every place, and its places are listed afresh.
director.EVERYWHERE = math.huge

---@class Action
---@field name string
---@field suggest fun(me: Land, place: Province?, context: any): number?, integer?, Term[]? A score, a price, terms.
---@field lacks_goods (fun(me: Land, place: Province?): string?)? A veto that holds in every style.
---@field act fun(me: Land, place: Province?, context: any)
---@field affects table<string, number>? By action: within how many borders it must be scored again.

---@class Suggestion
---@field score number
---@field action Action
---@field place Province?
---@field price integer
---@field terms Term[]?

---@class Veto
---@field name string
---@field parameters table?
---@field rejects fun(me: Land, suggestion: Suggestion, parameters: table, board: Board): boolean?

---@class Stage
---@field name string
---@field when (fun(me: Land, context: any): boolean)? The first stage that matches applies.
---@field vetoes table<string, table|boolean> Those in force: `true`, or the parameters that differ.

---@class Brief
---@field question string
---@field agenda table[] Lists of actions, each with a function `places` unless it concerns the whole land.
---@field cap integer
---@field floor number? Default 0.
---@field style "greedy"|"strict"|"dynamic"|nil Default greedy.
---@field vetoes Veto[]?
---@field stages Stage[]?
---@field rescore_all boolean? Ignore `affects`. If that changes a game, some action declares too little.

--- The suggestions of one land in one turn.
---@class Board
---@field context any What was passed to `director:run`.
local Board = {}
Board.__index = Board

local NOWHERE = { false }

local function new_board(me, context, brief, vetoes)
  local floor = brief.floor or 0
  local board = { me = me, context = context, agenda = brief.agenda, floor = floor, vetoes = vetoes, sheets = {} }
  -- What is below the floor matters only to `why`.
  board.least = me.traced and -math.huge or floor
  return setmetatable(board, Board)
end

local function label(suggestion)
  local name, place = suggestion.action.name, suggestion.place
  return place and ("%s in %s"):format(name, place.name) or name
end

local function suggestion_for(board, action, place)
  local score, price, terms = action.suggest(board.me, place, board.context)
  if not score or score < board.least then return false end
  return { score = score, price = price or 0, action = action, place = place, terms = terms }
end

--- A group's sheet has a slot for each action in each place: a suggestion, or false.
function Board:fill(group)
  local sheet, filled = { before = {} }, 0
  for _, place in ipairs(group.places and group.places(self.me, self.context) or NOWHERE) do
    sheet.before[place] = filled
    for at = 1, #group do sheet[filled + at] = suggestion_for(self, group[at], place or nil) end
    filled = filled + #group
  end
  self.sheets[group] = sheet
end

local function is_wholly_affected(group, affects, place)
  for _, action in ipairs(group) do
    local reach = affects[action.name]
    if reach and (reach == director.EVERYWHERE or not place or not group.places) then return true end
  end
  return false
end

function Board:refresh(group, affects, place)
  if not affects or is_wholly_affected(group, affects, place) then return self:fill(group) end
  local sheet = self.sheets[group]
  for at, action in ipairs(group) do
    for _, near in ipairs(affects[action.name] and terrain.around(place, affects[action.name]) or {}) do
      if sheet.before[near] then sheet[sheet.before[near] + at] = suggestion_for(self, action, near) end
    end
  end
end

--- The best suggestion of one action above the floor, whether or not it can be paid for.
---@param name string
---@return Suggestion?
function Board:best(name)
  if self.bests[name] == nil then
    local alike = {}
    for _, group in ipairs(self.agenda) do
      for at, action in ipairs(group) do
        local sheet = action.name == name and self.sheets[group] or {}
        for slot = at, #sheet, #group do alike[#alike + 1] = sheet[slot] or nil end
      end
    end
    self.bests[name] = choose.best(alike, self.floor) or false
  end
  return self.bests[name] or nil
end

function Board:objection(suggestion)
  local lacks_goods = suggestion.action.lacks_goods
  local lacking = lacks_goods and lacks_goods(self.me, suggestion.place)
  if lacking then return lacking end
  for _, veto in ipairs(self.vetoes) do
    if veto.rejects(self.me, suggestion, veto.parameters, self) then return veto.name end
  end
end

--- One pass finds what going down from the best would, and needs no sorting.
function Board:pick()
  local best, to_beat, gold = nil, self.floor, self.me.gold
  self.bests = {}
  for _, group in ipairs(self.agenda) do
    local sheet = self.sheets[group]
    for slot = 1, #sheet do
      local each = sheet[slot]
      if each and each.score > to_beat and each.price <= gold and not self:objection(each) then
        best, to_beat = each, each.score
      end
    end
  end
  return best
end

--- What cannot be paid for is shown only where it would otherwise have won.
function Board:report(question, chosen)
  local shown, taken, to_beat = {}, {}, chosen and chosen.score or self.floor
  for _, group in ipairs(self.agenda) do
    for _, each in ipairs(self.sheets[group]) do
      local too_dear = each and each.price > self.me.gold
      if each and (not too_dear or each.score > to_beat) then
        local veto = too_dear and "its price" or self:objection(each)
        shown[#shown + 1] = { label = label(each), score = each.score, terms = each.terms, veto = veto }
        if each == chosen then taken[1] = shown[#shown] end
      end
    end
  end
  choose.report(self.me, question, shown, taken, self.floor)
end

local function unknown(what, name, known)
  error(("there is no %s '%s'%s"):format(what, name, mod.hint(tostring(name), known)), 0)
end

local function by_name(list, found)
  for _, each in ipairs(list) do found[each.name] = each end
  return found
end

local function tuned(veto, changes)
  local parameters = {}
  for name, value in pairs(veto.parameters or {}) do parameters[name] = value end
  for name, value in pairs(changes == true and {} or changes) do
    if parameters[name] == nil then unknown(veto.name .. " parameter", name, parameters) end
    parameters[name] = value
  end
  return { name = veto.name, rejects = veto.rejects, parameters = parameters }
end

--- Each style, as the stages that it goes through.
local STYLES = {}

function STYLES.greedy() return { { vetoes = {} } } end

function STYLES.strict(vetoes)
  local all = {}
  for at, veto in ipairs(vetoes) do all[at] = tuned(veto, true) end
  return { { vetoes = all } }
end

function STYLES.dynamic(vetoes, stages)
  local known, prepared = by_name(vetoes, {}), {}
  for at, stage in ipairs(stages) do
    for name in pairs(stage.vetoes) do
      if not known[name] then unknown("veto", name, known) end
    end
    local in_force = {}
    for _, veto in ipairs(vetoes) do
      if stage.vetoes[veto.name] then in_force[#in_force + 1] = tuned(veto, stage.vetoes[veto.name]) end
    end
    prepared[at] = { name = stage.name, when = stage.when, vetoes = in_force }
  end
  return prepared
end

local function check_affects(agenda)
  local actions = {}
  for _, group in ipairs(agenda) do by_name(group, actions) end
  for _, action in pairs(actions) do
    for name in pairs(action.affects or {}) do
      if not actions[name] then unknown("action", name, actions) end
    end
  end
end

---@class Director
local Director = {}
Director.__index = Director

--- Make a director once, while the mod loads. It keeps nothing from one turn to the next.
---@param brief Brief
---@return Director
function director.new(brief)
  local style = STYLES[brief.style or "greedy"] or unknown("director", brief.style, STYLES)
  check_affects(brief.agenda)
  return setmetatable({ brief = brief, stages = style(brief.vetoes or {}, brief.stages or {}) }, Director)
end

function Director:stage(me, context)
  for _, stage in ipairs(self.stages) do
    if not stage.when or stage.when(me, context) then return stage end
  end
  return { vetoes = {} }
end

--- Direct one land's turn.
---@param me Land
---@param context any Handed to every action, stage and veto.
---@return integer taken
function Director:run(me, context)
  local brief, stage = self.brief, self:stage(me, context)
  local board = new_board(me, context, brief, stage.vetoes)
  local question = me.traced and stage.name and ("%s (stage: %s)"):format(brief.question, stage.name) or brief.question

  local affects, place
  for taken = 0, brief.cap - 1 do
    for _, group in ipairs(brief.agenda) do board:refresh(group, affects, place) end
    local best = board:pick()
    if me.traced then board:report(question, best) end
    if not best then return taken end
    best.action.act(me, best.place, context)
    affects, place = not brief.rescore_all and best.action.affects, best.place
  end
  return brief.cap
end

return director

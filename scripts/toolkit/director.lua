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

local function label(suggestion)
  local name, place = suggestion.action.name, suggestion.place
  return place and ("%s in %s"):format(name, place.name) or name
end

local function suggestion_for(board, action, place)
  local score, price, terms = action.suggest(board.me, place, board.context)
  -- What is below the floor matters only to `why`.
  if not score or score < board.floor and not board.me.traced then return false end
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
      local suggestion = sheet[slot]
      if suggestion and suggestion.score > to_beat and suggestion.price <= gold and not self:objection(suggestion) then
        best, to_beat = suggestion, suggestion.score
      end
    end
  end
  return best
end

--- What cannot be paid for is shown only where it would otherwise have won.
function Board:report(question, chosen)
  local shown, taken, to_beat = {}, {}, chosen and chosen.score or self.floor
  for _, group in ipairs(self.agenda) do
    for _, suggestion in ipairs(self.sheets[group]) do
      local too_dear = suggestion and suggestion.price > self.me.gold
      if suggestion and (not too_dear or suggestion.score > to_beat) then
        local veto = too_dear and "its price" or self:objection(suggestion)
        local score, terms = suggestion.score, suggestion.terms
        shown[#shown + 1] = { label = label(suggestion), score = score, terms = terms, veto = veto }
        if suggestion == chosen then taken[1] = shown[#shown] end
      end
    end
  end
  choose.report(self.me, question, shown, taken, self.floor)
end

local function unknown(what, name, known)
  error(("there is no %s '%s'%s"):format(what, name, mod.hint(tostring(name), known)), 0)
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

--- The stages that a director's style goes through, with the vetoes that are in force in each.
local function stages_of(brief)
  local vetoes, all, stages = brief.vetoes or {}, {}, {}
  for _, veto in ipairs(vetoes) do all[veto.name] = true end
  local styles = { greedy = {}, strict = { { vetoes = all } }, dynamic = brief.stages or {} }
  for at, stage in ipairs(styles[brief.style or "greedy"] or unknown("director", brief.style, styles)) do
    for name in pairs(stage.vetoes) do
      if not all[name] then unknown("veto", name, all) end
    end
    local in_force = {}
    for _, veto in ipairs(vetoes) do
      if stage.vetoes[veto.name] then in_force[#in_force + 1] = tuned(veto, stage.vetoes[veto.name]) end
    end
    stages[at] = { name = stage.name, when = stage.when, vetoes = in_force }
  end
  return stages
end

local function check_affects(agenda)
  local actions = {}
  for _, group in ipairs(agenda) do
    for _, action in ipairs(group) do actions[action.name] = action end
  end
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
  check_affects(brief.agenda)
  return setmetatable({ brief = brief, stages = stages_of(brief) }, Director)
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
  local board = setmetatable({
    me = me, context = context, agenda = brief.agenda, floor = brief.floor or 0, vetoes = stage.vetoes, sheets = {},
  }, Board)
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

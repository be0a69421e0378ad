-- The toolkit's parts that only the habits and rules of edition 2 call for.
-- Without those they are not loaded, which spares a small game a seventh of its setting up.

local difficulties = require "difficulties"

local is_wanted = world.rules.deals > 0 or world.rules.levy > 0
for _, is_on in pairs(difficulties.settings.habits) do is_wanted = is_wanted or is_on end

return not is_wanted and {} or {
  bargain = require "toolkit.bargain",
  called = require "toolkit.called",
  levy = require "toolkit.levy",
  peace = require "toolkit.peace",
  price = require "toolkit.price",
  threat = require "toolkit.threat",
}

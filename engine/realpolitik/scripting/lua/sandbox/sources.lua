-- The files of mods that have been loaded, by the name that `debug.getinfo` gives as their source.

---@class Source
---@field mod string
---@field module string
---@field number integer Its place in the order of loading.
---@field text string? Bundled files come compiled, and have none.

---@type table<string, Source>
return {}

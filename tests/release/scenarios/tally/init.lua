local settings = mod.settings { step = 1, start = 0 }

mod.on("turn_end", function() mod.storage.count = (mod.storage.count or settings.start) + settings.step end)

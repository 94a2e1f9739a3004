-- This file is yours: exporting again leaves it alone. It is in the public domain (CC0).
local note = "Click to walk, or use the arrow keys."
local view = require("piena").load("map.json", { onEvent = function(name) note = name end })

function love.update(seconds) view:update(seconds) end
function love.mousepressed(x, y) view:click(x, y) end

function love.draw()
  view:draw()
  love.graphics.print(note, 12, 12)
end

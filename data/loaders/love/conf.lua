-- This file is yours: exporting again leaves it alone. It is in the public domain (CC0).
function love.conf(settings)
  settings.window.title = "Game"
  settings.window.resizable = true
end

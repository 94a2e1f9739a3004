-- Lets test_love.py look into the example, at the end of whose main.lua it is called with the view. It evaluates the
-- expression in the file `question` of the folder $PROBE, and writes its value to `answer` as JSON.
local view = ...
local folder = os.getenv("PROBE") .. "/"
local scope = setmetatable({ view = view, events = {}, trail = {}, loads = 0, clicks = 0, painted = 0 }, { __index = _G })

local function write(name, text)
  local file = assert(io.open(folder .. "draft", "wb"))
  file:write(text)
  file:close()
  os.rename(folder .. "draft", folder .. name)
end

local function encode(value)
  if type(value) == "string" then return ("%q"):format(value) end
  if type(value) ~= "table" then return tostring(value) end
  local items = {}
  for i, item in ipairs(value) do items[i] = encode(item) end
  return "[" .. table.concat(items, ",") .. "]"
end

function love.errorhandler(message)
  write("error", debug.traceback(message))
end

-- Calls `note` before the function `name` of `owner`.
local function spy(owner, name, note)
  local original = owner[name]
  owner[name] = function(...)
    note(...)
    return original(...)
  end
end

function view.onLoad(map)
  scope.map, scope.loads, map.hero.speed = map, scope.loads + 1, 30
  spy(map, "arrive", function() table.insert(scope.trail, map.hero.place) end)
end
view.onLoad(view.map)
spy(view, "onEvent", function(name) table.insert(scope.events, name) end)
spy(view, "draw", function() scope.painted = 0 end)
spy(view, "paint", function() scope.painted = scope.painted + 1 end)
spy(love, "mousepressed", function() scope.clicks = scope.clicks + 1 end)

function scope.count(items)
  local count = 0
  for _ in pairs(items) do count = count + 1 end
  return count
end

function scope.jump(place)
  view.map.hero:jumpTo(place)
  view.map.hero.facing, scope.trail = "s", { view.map.hero.place }
end

function scope.shoot(x, y, zoom, grey)
  local canvas, time = love.graphics.newCanvas(), view.map.time
  view.follow, view.x, view.y, view.zoom, view.map.time = false, x, y, zoom, 0
  canvas:renderTo(function()
    love.graphics.clear(grey / 255, grey / 255, grey / 255)
    view:draw()
  end)
  view.map.time = time
  write("picture", canvas:newImageData():getString())
end

spy(love, "update", function()
  local file = io.open(folder .. "question")
  if not file then return love.timer.sleep(0.02) end
  local question = assert(loadstring("return " .. file:read("*a")))
  file:close()
  os.remove(folder .. "question")
  write("answer", encode(setfenv(question, scope)() or false))
end)

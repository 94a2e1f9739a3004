-- Shows a Piena map in LÖVE 11. This file is in the public domain (CC0).
local folder = (...):gsub("%.init$", "")
local Map = require(folder .. ".map")
local Picture = require(folder .. ".picture")
local decode = require(folder .. ".json")
local picking = require(folder .. ".picking")

local View = {}
View.__index = View

local BLEND_MODES = { add = "add", multiply = "multiply", screen = "screen" }

-- The path of a file that another names. LÖVE does not follow "..".
local function beside(path, name)
  local parts = {}
  for part in (path:gsub("[^/]*$", "") .. name):gmatch("[^/]+") do
    if part == ".." then table.remove(parts) elseif part ~= "." then table.insert(parts, part) end
  end
  return table.concat(parts, "/")
end

local function readJson(path)
  return decode(assert(love.filesystem.read(path)))
end

-- A text that changes with each export that changes anything, or nil.
local function readRevision(path)
  return (love.filesystem.read(beside(path, "export-files.json"), 1024) or ""):match('"revision": "(%x+)"')
end

-- Smooth scaling gives dark fringes unless colours are multiplied by their alpha first.
local function loadImage(path)
  local pixels = love.image.newImageData(path)
  pixels:mapPixel(function(_, _, r, g, b, a) return r * a, g * a, b * a, a end)
  return love.graphics.newImage(pixels)
end

-- Opens a map.json or a project.json. `options` may set any of these members:
local DEFAULTS = {
  controls = true, -- the arrow keys move the hero
  follow = true, -- `x` and `y`, the map pixel in the middle of the window, follow the hero
  watch = not love.filesystem.isFused(), -- a new export is loaded
  zoom = 1,
  onEvent = function() end, -- is called with an event's name and its thing
  onLoad = function() end, -- is called with each new map: at first, after a teleport and after a new export
}

function View.load(path, options)
  local self = setmetatable({ x = 0, y = 0, sinceCheck = 0 }, View)
  for name, value in pairs(DEFAULTS) do self[name] = value end
  for name, value in pairs(options or {}) do self[name] = value end
  self:open(path)
  return self
end

-- Shows another map. findPlace(map) may say where the hero is to stand.
function View:open(path, findPlace)
  local revision, data, images = readRevision(path), readJson(path), {}
  if data.maps then return self:open(beside(path, (data.start or data.maps[1].name) .. "/map.json"), findPlace) end
  for _, atlas in ipairs(data.atlases) do images[atlas.file] = loadImage(beside(path, atlas.file)) end

  local map = Map.new(data)
  local place = findPlace and findPlace(map)
  if place then map.hero.place, map.hero.facing = place, self.map.hero.facing end
  function map.onEvent(...) self.onEvent(...) end
  -- Only in a project's export is the other map at hand.
  function map.onTravel(target)
    if not target.folder then return end
    self:open(beside(path, target.folder .. "/map.json"), function(other) return other:findArrival(target) end)
  end
  self.path, self.revision, self.images, self.quads = path, revision, images, {}
  self.map, self.picture = map, Picture.new(map, self)
  self.onLoad(map)
end

function View:reloadIfChanged()
  local revision, before = readRevision(self.path), self.map.hero.place
  if not revision or revision == self.revision then return end
  self.revision = revision
  -- A file may be missing for a moment, while the next export is put in place.
  local loaded, problem = pcall(self.open, self, self.path, function(map)
    return map.floors:canStand(map.floors:snap(before)) and map.floors:snap(before)
  end)
  if not loaded then print(problem) end
end

local function pressed(key)
  return love.keyboard.isDown(key) and 1 or 0
end

function View:update(seconds)
  self.sinceCheck = self.sinceCheck + seconds
  if self.watch and self.sinceCheck > 0.5 then
    self.sinceCheck = 0
    self:reloadIfChanged()
  end
  self.map:update(seconds)
  if self.controls then self.map.hero:steer(pressed("right") - pressed("left"), pressed("down") - pressed("up")) end
end

-- The map pixel that shows at a pixel of the window.
function View:toMap(x, y)
  local width, height = love.graphics.getDimensions()
  return self.x + (x - math.floor(width / 2)) / self.zoom, self.y + (y - math.floor(height / 2)) / self.zoom
end

-- Sends the hero to what shows at a pixel of the window, and returns whether there is a way.
function View:click(x, y)
  return picking.click(self.picture, self:toMap(x, y))
end

-- Draws what is in view. `extras` may list things of your own, to be drawn in front of and behind the right things:
-- { feet = { pie, na, level }, draw = function(x, y) end }. The middle of a cell is at .5.
function View:draw(extras)
  if self.follow then self.x, self.y = self.map.hero:pixel() end
  local left, top = self:toMap(0, 0)
  local right, bottom = self:toMap(love.graphics.getDimensions())
  love.graphics.push("all")
  love.graphics.scale(self.zoom)
  love.graphics.translate(-left, -top)
  self.blend = nil
  self.picture:draw({ left - 1, top - 1, right - left + 2, bottom - top + 2 }, extras or {})
  love.graphics.pop()
end

-- What the picture asks for

function View:setStyle(alpha, blend)
  local mode = BLEND_MODES[blend] or "alpha"
  if mode ~= self.blend then love.graphics.setBlendMode(mode, "premultiplied") end
  self.blend = mode
  love.graphics.setColor(alpha, alpha, alpha, alpha)
end

-- Without a `rect` it is a slice, which is loaded when it nears the view.
function View:paint(file, rect, x, y, alpha, blend)
  local image = self.images[file] or loadImage(beside(self.path, file))
  self.images[file] = image
  self:setStyle(alpha, blend)
  if not rect then return love.graphics.draw(image, x, y) end
  self.quads[rect] = self.quads[rect] or love.graphics.newQuad(rect[1], rect[2], rect[3], rect[4], image:getDimensions())
  love.graphics.draw(image, self.quads[rect], x, y)
end

function View:paintPin(x, y, alpha)
  self:setStyle(alpha)
  love.graphics.setColor(0.96 * alpha, 0.76 * alpha, 0.26 * alpha, alpha)
  love.graphics.polygon("fill", x, y, x - 9, y - 24, x + 9, y - 24)
  love.graphics.circle("fill", x, y - 28, 10)
end

function View.paintExtra(_, extra, x, y)
  love.graphics.push("all")
  love.graphics.setBlendMode("alpha")
  love.graphics.setColor(1, 1, 1)
  extra.draw(x, y)
  love.graphics.pop()
end

function View:loadChunk(chunk)
  self.map:addChunk(chunk, readJson(beside(self.path, chunk.file)))
end

return View

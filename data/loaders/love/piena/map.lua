-- A Piena map in play: its things, characters and events. This file is in the public domain (CC0).
-- The bundle's numbers count from 0, so they get + 1 wherever they name an item of a list.
local Character = require(((...):gsub("map$", "character")))
local Floors = require(((...):gsub("map$", "floors")))

local Map = {}
Map.__index = Map

-- Milliseconds for which a door stays open behind someone.
local LINGER = 600

-- The number that sorts someone among the pieces, whose feet are at this spot.
function Map.depthOf(pie, na, level)
  local row = math.ceil(pie + na) - 1
  return 1024 * row + math.ceil(level) + (pie + na - row) / 16
end

function Map.isOn(thing, pie, na)
  for _, cell in ipairs(thing.cells or {}) do
    if cell[1] == pie and cell[2] == na then return true end
  end
  return false
end

function Map.new(data)
  local self = setmetatable({
    data = data,
    floors = Floors.new(data),
    time = 0, -- milliseconds since it was loaded
    things = {}, -- the objects and hotspots by id
    named = {}, -- the first of each name
    interactive = {}, -- a list
    replaced = {}, -- for a thing that was moved, spawned or removed, the pieces in place of the bundle's
    openUntil = {}, -- for each door and lever that has been opened, the time at which it shuts
    chunks = {}, -- the pieces of each chunk that is at hand
    rooms = {},
    layers = {},
    characters = {},
    lastId = 0,
    onEvent = function() end, -- is called with the name and the thing
    onTravel = function() end, -- is called with the target of a teleport that leads to another map
  }, Map)
  for _, thing in ipairs(data.objects) do self:add(thing) end
  for _, thing in ipairs(data.hotspots) do self:add(thing) end
  for _, layer in ipairs(data.layers) do self.layers[layer.id] = layer end
  for number, room in ipairs(data.rooms) do
    room.number = number - 1
    for _, cell in ipairs(room.cells) do self.rooms[Floors.key(cell[1], cell[2], room.storey)] = room end
  end
  -- The character who sets off events, and for whom roofs go away.
  self.hero = self:addCharacter({ data.start.cell[1], data.start.cell[2], data.start.level }, data.start.character)
  self.hero.facing = data.start.facing
  return self
end

-- The pixel of a spot; that of a place is its cell's top vertex.
function Map:project(pie, na, level)
  local origin, grid = self.data.picture.origin, self.data.grid
  return origin[1] + grid.cell[1] / 2 * (pie - na), origin[2] + grid.cell[2] / 2 * (pie + na) - grid.rise * level
end

-- The cell that shows at a pixel, on a plane at that level.
function Map:cellAt(x, y, level)
  local origin, grid = self.data.picture.origin, self.data.grid
  local across, down = (x - origin[1]) / grid.cell[1], (y - origin[2] + grid.rise * level) / grid.cell[2]
  return math.floor(down + across), math.floor(down - across)
end

-- The room that a place is in, or nil.
function Map:roomAt(place)
  return self.rooms[Floors.key(place[1], place[2], self.floors:of(place).storey)]
end

function Map:update(seconds)
  self.time = self.time + 1000 * seconds
  for _, character in ipairs(self.characters) do character:advance(math.min(seconds, 0.1)) end
end

-- Things

-- The thing with this id, or the first with this name.
function Map:find(key)
  local thing = self.named[key]
  return self.things[thing and thing.id or key]
end

function Map:add(thing)
  self.things[thing.id] = thing
  if thing.name and not self:find(thing.name) then self.named[thing.name] = thing end
  if thing.interactive then table.insert(self.interactive, thing) end
  self.floors:block(thing.blocks, 1)
end

-- Takes in the contents of a chunk's file.
function Map:addChunk(chunk, contents)
  self.chunks[chunk] = contents.pieces
  for _, thing in ipairs(contents.objects) do self:add(thing) end
end

-- Takes a thing off the map: it is no longer drawn, blocks nothing and has no events.
function Map:remove(thing)
  if not self.things[thing.id] then return end
  for i = #self.interactive, 1, -1 do
    if self.interactive[i] == thing then table.remove(self.interactive, i) end
  end
  self.things[thing.id], self.replaced[thing.id] = nil, {}
  self.floors:block(thing.blocks, -1)
end

local function copy(value)
  if type(value) ~= "table" then return value end
  local result = {}
  for key, member in pairs(value) do result[key] = copy(member) end
  return result
end

local function shift(numbers, by)
  for i = 1, #numbers do numbers[i] = numbers[i] + by[i] end
end

-- Copies of the bundle's pieces that show a thing.
function Map:copyPieces(thing)
  local found = {}
  local function search(pieces)
    for _, piece in ipairs(pieces or {}) do
      if piece.object == thing.id then table.insert(found, copy(piece)) end
    end
  end
  search(self.data.pieces)
  for _, pieces in pairs(self.chunks) do search(pieces) end
  for _, layer in ipairs(self.data.below) do search(layer.pieces) end
  for _, cellar in ipairs(#found == 0 and self.data.cellars or {}) do
    search(cellar.flat_pieces)
    search(cellar.pieces)
  end
  return found
end

-- Moves a thing, so that its footprint begins at a place.
function Map:move(thing, place)
  local from, to = { thing.cell[1], thing.cell[2], thing.level }, self.floors:snap(place)
  local x0, y0 = self:project(unpack(from))
  local x1, y1 = self:project(unpack(to))
  local onLattice = { to[1] - from[1], to[2] - from[2], to[3] - from[3] }
  local onScreen = { math.floor(x1) - math.floor(x0), math.floor(y1) - math.floor(y0) }
  local pieces = self.replaced[thing.id] or self:copyPieces(thing)

  self:remove(thing)
  for _, piece in ipairs(pieces) do
    shift(piece.pixel, onScreen)
    piece.depth = piece.depth and piece.depth + Map.depthOf(unpack(to)) - Map.depthOf(unpack(from))
    piece.hidden_in, piece.faded_in = nil, nil
  end
  for _, list in pairs({ { thing.cell, thing.at }, thing.blocks, thing.cells }) do
    for _, spot in ipairs(list) do shift(spot, onLattice) end
  end
  for _, entrance in ipairs(thing.entrances or {}) do
    shift(entrance.cell, onLattice)
    entrance.level = entrance.level + onLattice[3]
  end
  shift(thing.pixel, onScreen)
  shift(thing.center, onScreen)
  thing.level, self.replaced[thing.id] = to[3], pieces
  self:add(thing)
end

-- Puts down a new object with the element of this name or key. Its id is negative.
function Map:spawn(name, place)
  for _, model in ipairs(self.data.spawnable) do
    if model.element == name or model.element_key == name then
      local thing = copy(model)
      self.lastId = self.lastId - 1
      thing.id, thing.cell, thing.at, thing.level, thing.interactive = self.lastId, { 0, 0 }, { 0, 0 }, 0, false
      thing.pixel = { self:project(0, 0, 0) }
      thing.center = { self:project(thing.footprint[1] / 2, thing.footprint[2] / 2, 0) }
      for _, piece in ipairs(thing.pieces) do piece.pixel, piece.object = copy(thing.pixel), thing.id end
      self.replaced[thing.id], thing.pieces = thing.pieces, nil
      self:move(thing, place)
      return thing
    end
  end
  error(("The export has no element called “%s”. Give it the tag “spawnable” in Piena."):format(name), 2)
end

-- Adds someone who can walk. `look` is, for example, an NPC's `character`.
function Map:addCharacter(place, look)
  table.insert(self.characters, Character.new(self, self.floors:snap(place), look))
  return self.characters[#self.characters]
end

-- Events

-- The interactive things on a place, as a list and as a set. Each is on the floor of its storey that is nearest to its
-- level.
function Map:thingsAt(place)
  local found = {}
  for _, thing in ipairs(self.interactive) do
    if Map.isOn(thing, place[1], place[2])
      and ((self.layers[thing.layer_id].level or 0) == 0 or place[3] > thing.level - Floors.HEADROOM)
      and math.abs(self.floors:of({ place[1], place[2], thing.level }).level - thing.level) >= math.abs(place[3] - thing.level)
    then
      found[#found + 1], found[thing] = thing, true
    end
  end
  return found
end

-- Shows a door open for a moment.
function Map:holdOpen(id)
  if id then self.openUntil[id] = math.max(self.openUntil[id] or 0, self.time + LINGER) end
end

-- Unlocks a door or pulls a lever, for good.
function Map:open(id)
  self.floors.locked[id], self.openUntil[id] = nil, math.huge
end

function Map:isOpen(id)
  return (self.openUntil[id] or 0) > self.time
end

-- `event` is "enter", "leave" or "click".
function Map:fire(thing, event)
  local name = thing.events and thing.events[event]
  for _, door in ipairs(self.data.doors) do
    if name and door.opened_by == name then self:open(door.object) end
  end
  for _, lever in ipairs(self.data.levers) do
    if event == "click" and lever.object == thing.id then
      for _, id in ipairs({ lever.object, unpack(lever.opens) }) do self:open(id) end
    end
  end
  if name then self.onEvent(name, thing) end
end

-- Sets off what the hero has just stepped off and on.
function Map:arrive(from)
  local hero, left, entered = self.hero, self:thingsAt(from), self:thingsAt(self.hero.place)
  for _, thing in ipairs(left) do
    if not entered[thing] then self:fire(thing, "leave") end
  end
  for _, thing in ipairs(entered) do
    local target = not left[thing] and thing.target
    if not left[thing] then self:fire(thing, "enter") end
    if target then hero:jumpTo(target.map and hero.place or { target.cell[1], target.cell[2], target.level }) end
    if target and target.map then self.onTravel(target) end
  end
end

-- Where a teleport of another map leads in this one, if anywhere.
function Map:findArrival(target)
  local thing = self:find(target.object)
  if not thing then return target.cell and self.floors:snap(target.cell) end
  local middle = self.floors:snap({ thing.cell[1] + math.floor((thing.footprint[1] - 1) / 2),
                                    thing.cell[2] + math.floor((thing.footprint[2] - 1) / 2), thing.level })
  local entrance = thing.entrances and thing.entrances[1]
  return self.floors:canStand(middle) and middle or entrance and { entrance.cell[1], entrance.cell[2], entrance.level }
end

return Map

-- Works out what to draw of a Piena map. This file is in the public domain (CC0).
local Floors = require(((...):gsub("picture$", "floors")))

local Picture = {}
Picture.__index = Picture

-- Pixels beyond the view within which chunks and slices are loaded.
local AHEAD = 256

-- `painter` has the methods paint(file, rect, x, y, alpha, blend), paintPin(x, y, alpha), paintExtra(extra, x, y)
-- and loadChunk(chunk).
-- `shown` lists the pieces that were last drawn, back to front.
function Picture.new(map, painter)
  return setmetatable({ map = map, painter = painter, shown = {}, view = { 0, 0, 0, 0 } }, Picture)
end

local function frameAt(frames, time, first)
  local total = 0
  for i = first, #frames do total = frames[i].ms > 0 and total + frames[i].ms or math.huge end
  if total < math.huge then time = time % total end
  for i = first, #frames do
    time = time - frames[i].ms
    if frames[i].ms == 0 or time < 0 then return frames[i] end
  end
  return frames[first]
end

local function includes(list, value)
  for _, item in ipairs(list or {}) do
    if item == value then return true end
  end
  return false
end

function Picture:isInView(x, y, width, height, margin)
  local view = self.view
  return x < view[1] + view[3] + margin and y < view[2] + view[4] + margin
    and x + width > view[1] - margin and y + height > view[2] - margin
end

-- Whether a piece is a wall in front of the hero's room.
function Picture:isFaded(piece)
  return self.room ~= nil and includes(piece.faded_in, self.room.number)
end

-- Whether someone on a place is drawn: not on a storey above the hero's head, nor in or out of another cellar.
function Picture:shows(place)
  local map, here, floor = self.map, self.room, self.map.floors:of(place)
  if floor.corners then return true end
  if floor.storey < 0 or here and here.storey < 0 then return here ~= nil and floor.storey == here.storey end
  local under = map:roomAt({ place[1], place[2], map.hero:nextPlace()[3] })
  return not (here and here.building and under and under.building == here.building
              and map:roomAt(place) and floor.storey >= here.storey + Floors.HEADROOM)
end

-- The sprite that a piece, a part or a frame shows now, and where; nil if it is out of view.
function Picture:resolve(art, x, y)
  local data = self.map.data
  local frame = art.animation and frameAt(data.animations[art.animation + 1], self.map.time, 1)
  local sprite = data.sprites[((frame or art).sprite or -1) + 1]
  if art.offset then x, y = x + art.offset[1], y + art.offset[2] end
  if frame and frame.offset then x, y = x + frame.offset[1], y + frame.offset[2] end
  if sprite and self:isInView(x, y, sprite.rect[3], sprite.rect[4], 0) then return sprite, x, y end
end

function Picture:drawArt(art, left, top, alpha)
  local sprite, x, y = self:resolve(art, left, top)
  if sprite then self.painter:paint(self.map.data.atlases[sprite.atlas + 1].file, sprite.rect, x, y, alpha, art.blend) end
end

-- Whether one of the bundle's pieces is drawn. Inside a building, its roof and upper storeys are not.
function Picture:isChosen(piece)
  return self:resolve(piece, piece.pixel[1], piece.pixel[2]) and not self.map.replaced[piece.object]
    and not (self.room and includes(piece.hidden_in, self.room.building))
end

-- Rows of the screen from the back, each from the left, as far as art can reach into view.
function Picture:drawCells(layer)
  local map, data, view, reach = self.map, self.map.data, self.view, layer.reach
  local halfWidth, halfHeight = data.grid.cell[1] / 2, data.grid.cell[2] / 2
  local left, top = view[1] - data.picture.origin[1] - reach, view[2] - data.picture.origin[2] - reach
  local right, bottom = left + view[3] + 2 * reach, top + view[4] + 2 * reach
  for down = math.floor(top / halfHeight), bottom / halfHeight do
    for pie = math.floor((down + left / halfWidth) / 2), (down + right / halfWidth) / 2 do
      local tile = data.tiles[(map.floors:lookUp(layer.cells, pie, down - pie) or -1) + 1]
      if tile then
        local x, y = map:project(pie, down - pie, map.floors:lookUp(data.elevation, pie, down - pie))
        for _, part in ipairs(tile.parts) do self:drawArt(part, math.floor(x), math.floor(y), 1) end
      end
    end
  end
end

function Picture:drawLayers(layers)
  for _, layer in ipairs(layers) do
    for _, slice in ipairs(layer.slices or {}) do
      local x, y, width, height = slice.pixel[1], slice.pixel[2], slice.size[1], slice.size[2]
      if self:isInView(x, y, width, height, AHEAD) then self.painter:paint(slice.file, nil, x, y, 1, layer.blend) end
    end
    for _, piece in ipairs(layer.pieces or {}) do
      if self:isChosen(piece) then self:drawArt(piece, piece.pixel[1], piece.pixel[2], 1) end
    end
    if layer.cells then self:drawCells(layer) end
  end
end

function Picture:drawCharacter(character)
  local data, values = self.map.data, self.map.data.walk_values
  local walk = self.map.floors:of(character.done < 0.5 and character.place or character:nextPlace()).walk
  local alpha = (walk == values.open or walk == values.blocked) and 1 or walk == values.see_through and 0.5 or 0
  local frames = character.look and data.characters[character.look + 1].directions[character.facing]
  local x, y = character:pixel()
  if not frames then return self.painter:paintPin(x, y, alpha) end
  self:drawArt(character.path[1] and frames[2] and frameAt(frames, self.map.time, 2) or frames[1], x, y, alpha)
end

-- The lists of the bundle's pieces that are near the view.
function Picture:listsNearView()
  local map, lists = self.map, { self.map.data.pieces }
  for _, chunk in ipairs(map.data.chunks or {}) do
    if chunk.file and self:isInView(chunk.pixel[1], chunk.pixel[2], chunk.size[1], chunk.size[2], AHEAD) then
      if not map.chunks[chunk] then self.painter:loadChunk(chunk) end
      table.insert(lists, map.chunks[chunk])
    end
  end
  return lists
end

-- Calls add(depth, order, piece) for each piece in view that is sorted by depth.
function Picture:gather(cellar, add)
  local map, opened = self.map, {}
  for i, piece in ipairs((cellar or map.data).open_pieces) do
    opened[piece.object] = map:isOpen(piece.object)
    if opened[piece.object] and self:isChosen(piece) then add(piece.depth, 1e9 + i, piece) end
  end
  for _, pieces in ipairs(cellar and { cellar.pieces } or self:listsNearView()) do
    for i, piece in ipairs(pieces) do
      if not opened[piece.object] and self:isChosen(piece) then add(piece.depth, piece.order or i, piece) end
    end
  end
  for id, pieces in pairs(map.replaced) do
    local thing = map.things[id]
    for i, piece in ipairs(thing and self:shows({ thing.cell[1], thing.cell[2], thing.level }) and pieces or {}) do
      if self:resolve(piece, piece.pixel[1], piece.pixel[2]) then add(piece.depth, 1e10 + id + i / 1e4, piece) end
    end
  end
end

local function isBefore(a, b)
  if a.depth ~= b.depth then return a.depth < b.depth end
  return a.order < b.order
end

-- Paints what lies within `view`, which is { x, y, width, height } of the map's pixels. Each of `extras` has the
-- spot `feet`, as { pie, na, level }, and a function draw(x, y) that is called when its turn comes.
function Picture:draw(view, extras)
  local map, cellar, queue = self.map, nil, {}
  self.view, self.room, self.shown = view, map:roomAt(map.hero:nextPlace()), {}
  for _, each in ipairs(map.data.cellars) do
    if self.room and each.storey == self.room.storey then cellar = each end
  end
  self:gather(cellar, function(depth, order, piece)
    table.insert(queue, { depth = depth or -math.huge, order = order, piece = piece })
  end)
  for i, character in ipairs(map.characters) do
    if self:shows(character:nextPlace()) then
      table.insert(queue, { depth = map.depthOf(character:locate()), order = -i, character = character })
    end
  end
  for i, extra in ipairs(extras) do
    table.insert(queue, { depth = map.depthOf(unpack(extra.feet)), order = -i - 0.5, extra = extra })
  end
  table.sort(queue, isBefore)

  self:drawLayers(cellar and { { pieces = cellar.flat_pieces } } or map.data.below)
  for _, item in ipairs(queue) do
    local piece = item.piece
    if piece then self:drawArt(piece, piece.pixel[1], piece.pixel[2], self:isFaded(piece) and 0.25 or 1) end
    if piece then table.insert(self.shown, piece) end
    if item.character then self:drawCharacter(item.character) end
    if item.extra then self.painter:paintExtra(item.extra, map:project(unpack(item.extra.feet))) end
  end
  self:drawLayers(cellar and {} or map.data.above)
end

return Picture

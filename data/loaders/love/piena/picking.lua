-- What the pointer is on in a Piena map, as it was last drawn. This file is in the public domain (CC0).
local Floors = require(((...):gsub("picking$", "floors")))

local picking = {}

-- Whether a place can be seen: in a building from its own storey, and none above the hero's head.
local function isInSight(picture, place)
  local here, floor = picture.room, picture.map.floors:of(place)
  if not (here and here.building) then return floor.storey >= 0 or floor.corners end
  return floor.storey < here.storey + Floors.HEADROOM
    and (not picture.map:roomAt(place) or floor.storey >= here.storey or floor.corners)
end

local function isInOtherBuilding(picture, place)
  local room = picture.map:roomAt(place)
  return room and room.building and room.building ~= (picture.room and picture.room.building)
end

-- The id of the foremost object at a pixel for whose piece isWanted() holds.
local function findObject(picture, x, y, isWanted)
  for i = #picture.shown, 1, -1 do
    local piece = picture.shown[i]
    local sprite, left, top = picture:resolve(piece, unpack(piece.pixel))
    if sprite and x >= left and x < left + sprite.rect[3] and y >= top and y < top + sprite.rect[4] and isWanted(piece) then
      return piece.object
    end
  end
end

-- The highest place that shows at a pixel.
function picking.placeAt(picture, x, y)
  local map, levels, best, highest = picture.map, {}, nil, -math.huge
  for _, row in ipairs(map.data.floor) do
    for _, level in ipairs(row) do levels[level] = true end
  end
  for _, floor in ipairs(map.data.floors) do
    for _, level in ipairs({ floor.level, unpack(floor.corners or {}) }) do levels[level] = true end
  end
  for level in pairs(levels) do
    for _, place in ipairs(map.floors:placesOn(map:cellAt(x, y, level))) do
      local corners = map.floors:of(place).corners or { place[3] }
      if level > highest and math.min(unpack(corners)) <= level and level <= math.max(unpack(corners))
        and isInSight(picture, place) then
        best, highest = place, level
      end
    end
  end
  return best
end

-- The interactive thing at a pixel: one whose cells show there, hotspots first, or else that of the foremost piece.
function picking.thingAt(picture, x, y)
  local map = picture.map
  for i = #map.interactive, 1, -1 do
    local thing = map.interactive[i]
    local offset = map.layers[thing.layer_id].offset or { 0, 0 }
    local pie, na = map:cellAt(x - offset[1], y - offset[2], thing.level)
    local place = { pie, na, thing.level }
    if map.isOn(thing, pie, na) and isInSight(picture, place) and not isInOtherBuilding(picture, place) then return thing end
  end
  local thing = map.things[findObject(picture, x, y, function(piece)
    return map.things[piece.object] and map.things[piece.object].interactive
  end) or 0]
  return thing and not isInOtherBuilding(picture, { thing.cell[1], thing.cell[2], thing.level }) and thing or nil
end

-- The place behind the shut door that shows at a pixel.
local function doorwayAt(picture, x, y)
  local map, sides = picture.map, {}
  local id = findObject(picture, x, y, function(piece)
    return map.things[piece.object] and map.things[piece.object].role == "door"
      and not picture:isFaded(piece) and not map:isOpen(piece.object)
  end)
  for _, floor in ipairs(id and map.data.floors or {}) do
    for _, door in pairs(floor.doors or {}) do
      if door == id then
        local place = { floor.cell[1], floor.cell[2], floor.level }
        local path = map.floors:findPath(map.hero:nextPlace(), { place })
        table.insert(sides, { place = place, steps = path and #path or math.huge })
        break
      end
    end
  end
  table.sort(sides, function(a, b) return a.steps < b.steps end)
  return sides[2] and sides[2].place
end

-- Sends the hero to what shows at a pixel, and returns whether there is a way.
function picking.click(picture, x, y)
  local hero, floors, thing = picture.map.hero, picture.map.floors, picking.thingAt(picture, x, y)
  if thing then return hero:use(thing) end
  local place = doorwayAt(picture, x, y) or picking.placeAt(picture, x, y)
  return place ~= nil and hero:walkTo(floors:landingOf(place, floors:of(hero.place).storey) or place)
end

return picking

-- Where one can walk in a Piena map. A place is { pie, na, level }. This file is in the public domain (CC0).
local Floors = {}
Floors.__index = Floors

-- The step on the lattice for each direction on the screen.
Floors.STEPS = { n = { -1, -1 }, ne = { 0, -1 }, e = { 1, -1 }, se = { 1, 0 },
                 s = { 1, 1 }, sw = { 0, 1 }, w = { -1, 1 }, nw = { -1, 0 } }

-- Levels from one storey to the next, at the least.
Floors.HEADROOM = 2.125

local STEPS = Floors.STEPS
local DIRECTIONS = { "n", "ne", "e", "se", "s", "sw", "w", "nw" }
local OPPOSITE = { ne = "sw", se = "nw", sw = "ne", nw = "se" }

-- A text that stands for a cell or a place in a table. Adding 0 turns -0 into 0.
function Floors.key(pie, na, level)
  return (pie + 0) .. "," .. (na + 0) .. "," .. (level and level + 0 or "")
end
local key = Floors.key

-- The direction of a step, or nil if it goes nowhere.
function Floors.directionOf(dPie, dNa)
  for name, offset in pairs(STEPS) do
    if offset[1] == dPie and offset[2] == dNa then return name end
  end
end

local function groupByCell(floors)
  local cells = {}
  for _, floor in ipairs(floors) do
    local cell = key(unpack(floor.cell))
    cells[cell] = cells[cell] or {}
    table.insert(cells[cell], floor)
  end
  return cells
end

function Floors.new(data)
  -- Cells with several floors, walls or slopes are listed, with and without the objects that stand on them.
  local furnished = groupByCell(data.floors)
  local bare = setmetatable(groupByCell(data.ground_floors), { __index = furnished })
  local self = setmetatable({ data = data, furnished = furnished, bare = bare, blockers = {}, locked = {} }, Floors)
  for _, door in ipairs(data.doors) do self.locked[door.object] = door.locked end
  return self
end

-- The number of a cell in one of the bundle's grids; nil outside it.
function Floors:lookUp(rows, pie, na)
  local grid, across, down, column, row = self.data.grid, pie - na, pie + na, pie, na
  local shift = grid.shifted == "even" and -1 or 1
  if grid.stagger == "rows" then column, row = (across - shift * (down % 2)) / 2, down end
  if grid.stagger == "columns" then column, row = across, (down - shift * (across % 2)) / 2 end
  local numbers = rows[(row - grid.first[2]) * grid.row_step + 1]
  return numbers and numbers[column - grid.first[1] + 1]
end

-- The floors of a cell, lowest first.
function Floors:on(pie, na, listed, grid)
  local data = self.data
  return (listed or self.bare)[key(pie, na)] or { {
    level = self:lookUp(data.floor, pie, na) or 0, storey = 0,
    walk = self:lookUp(grid or data.ground_walk, pie, na) or data.walk_values.blocked,
  } }
end

-- The floor that is nearest to a place. Without a level, it is the lowest that is in no cellar.
function Floors:of(place)
  local level, best = place[3] or self:lookUp(self.data.floor, place[1], place[2]) or 0, nil
  for _, floor in ipairs(self:on(place[1], place[2])) do
    if not best or math.abs(floor.level - level) < math.abs(best.level - level) then best = floor end
  end
  return best
end

-- The place on that floor.
function Floors:snap(place)
  return { place[1], place[2], self:of(place).level }
end

-- Counts one more object that stands on these places, or with -1 one less.
function Floors:block(places, change)
  for _, place in ipairs(places or {}) do
    local at = key(unpack(self:snap(place)))
    self.blockers[at] = (self.blockers[at] or 0) + change
  end
end

function Floors:canStand(place)
  local pie, na, level = unpack(place)
  local count = self.blockers[key(pie, na, level)]
  -- Without a count, an object may still stand there whose chunk has not been loaded.
  for _, floor in ipairs(count and self:on(pie, na) or self:on(pie, na, self.furnished, self.data.walk)) do
    if floor.level == level and floor.walk ~= self.data.walk_values.blocked then return (count or 0) == 0 end
  end
  return false
end

-- The places of a cell on which one can stand.
function Floors:placesOn(pie, na)
  local places = {}
  for _, floor in ipairs(self:on(pie, na)) do
    if self:canStand({ pie, na, floor.level }) then table.insert(places, { pie, na, floor.level }) end
  end
  return places
end

-- Where a step across an edge ends, and the door that it passes. Every step can be taken back, so either floor may
-- be asked.
function Floors:cross(from, edge)
  local here, pie, na, back = self:of(from), from[1] + STEPS[edge][1], from[2] + STEPS[edge][2], OPPOSITE[edge]
  for _, to in ipairs(self:on(pie, na)) do
    local joins = math.abs(to.level - here.level) <= self.data.step_height
    if to.exits then joins = to.exits[back] == here.level end
    if here.exits then joins = here.exits[edge] == to.level end
    if joins and self:canStand({ pie, na, to.level }) then
      return { pie, na, to.level }, here.doors and here.doors[edge] or to.doors and to.doors[back]
    end
  end
end

-- Where a step ends, if it can be taken. A diagonal one needs both ways round its corner.
function Floors:step(from, dPie, dNa)
  if not from then return nil end
  if dPie == 0 or dNa == 0 then
    local place, door = self:cross(from, dPie > 0 and "se" or dPie < 0 and "nw" or dNa > 0 and "sw" or "ne")
    return not self.locked[door] and place or nil
  end
  local oneWay = self:step(self:step(from, dPie, 0), 0, dNa)
  local otherWay = oneWay and self:step(self:step(from, 0, dNa), dPie, 0)
  return otherWay and otherWay[3] == oneWay[3] and oneWay or nil
end

-- The length of a step, times what painted regions make it cost. It lies half on each of its cells.
function Floors:costOf(from, to)
  local data, sum = self.data, 0
  for _, place in ipairs({ from, to }) do
    local isPainted = data.cost and place[3] == self:lookUp(data.floor, place[1], place[2])
    sum = sum + (isPainted and self:lookUp(data.cost, place[1], place[2]) or 1)
  end
  return math.sqrt((to[1] - from[1]) ^ 2 + (to[2] - from[2]) ^ 2) * sum / 2
end

-- The level of a floor at a spot in its cell.
function Floors:levelAt(place, pie, na)
  local corners, u, v = self:of(place).corners, pie - place[1], na - place[2]
  if not corners then return place[3] end
  local top, right, bottom, left = unpack(corners)
  return (1 - v) * (top + u * (right - top)) + v * (left + u * (bottom - left))
end

-- The place off a storey at which the stairs under `start` end, if they do.
function Floors:landingOf(start, storey)
  local flight, seen = { self:of(start).corners and start }, {}
  for _, place in ipairs(flight) do
    for edge in pairs(OPPOSITE) do
      local to = self:step(place, unpack(STEPS[edge]))
      if to and not seen[key(unpack(to))] then
        seen[key(unpack(to))] = true
        if self:of(to).corners then table.insert(flight, to)
        elseif math.abs(self:of(to).storey - storey) >= Floors.HEADROOM then return to end
      end
    end
  end
end

local function trace(stop)
  local path = {}
  while stop.before do
    table.insert(path, 1, stop.place)
    stop = stop.before
  end
  return path
end

-- The places after `start` on the shortest way to any of `goals`, or nil. This is Dijkstra's search, which gives up
-- after `limit` places. Places wait in buckets of whole distances.
function Floors:findPath(start, goals, limit)
  local wanted, best, buckets = {}, { [key(unpack(start))] = 0 }, { [0] = { { place = start, distance = 0 } } }
  local whole, last, left = 0, 0, #goals > 0 and (limit or 20000) or 0
  for _, goal in ipairs(goals) do wanted[key(unpack(goal))] = true end
  while left > 0 and whole <= last do
    for _, stop in ipairs(buckets[whole] or {}) do
      if wanted[key(unpack(stop.place))] then return trace(stop) end
      left = left - 1
      for _, direction in ipairs(DIRECTIONS) do
        local place = self:step(stop.place, unpack(STEPS[direction]))
        local distance = stop.distance + self:costOf(stop.place, place or stop.place)
        local at, bucket = place and key(unpack(place)), math.floor(distance)
        if place and distance < (best[at] or math.huge) then
          best[at], buckets[bucket], last = distance, buckets[bucket] or {}, math.max(last, bucket)
          table.insert(buckets[bucket], { place = place, distance = distance, before = stop })
        end
      end
    end
    whole = whole + 1
  end
end

return Floors

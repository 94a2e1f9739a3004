-- Someone who walks a Piena map from cell to cell. This file is in the public domain (CC0).
local Floors = require(((...):gsub("character$", "floors")))

local Character = {}
Character.__index = Character

-- `look` is its number among the bundle's `characters`; without one it is drawn as a pin. `place` is where it last
-- stood, `path` the places ahead, `done` how much of the step to the first lies behind it, and `speed` cells a second.
function Character.new(map, place, look)
  return setmetatable({ map = map, look = look, place = place, path = {}, done = 0, speed = 4, facing = "s" }, Character)
end

-- Where the step in hand ends.
function Character:nextPlace()
  return self.path[1] or self.place
end

-- Puts it somewhere at once.
function Character:jumpTo(place)
  self.place, self.path, self.done, self.errand = self.map.floors:snap(place), {}, 0, nil
end

-- Sets out for the nearest of these places, and returns whether there is a way.
function Character:walkTo(...)
  local floors, goals = self.map.floors, {}
  for _, goal in ipairs({ ... }) do
    if floors:canStand(floors:snap(goal)) then table.insert(goals, floors:snap(goal)) end
  end
  local path = floors:findPath(self:nextPlace(), goals)
  if not path then return false end
  if self.path[1] then table.insert(path, 1, self.path[1]) end
  self.path, self.errand = path, nil
  return true
end

-- Walks to a thing and uses it, and returns whether there is a way.
function Character:use(thing)
  local goals = {}
  for i, entrance in ipairs(thing.entrances or {}) do goals[i] = { entrance.cell[1], entrance.cell[2], entrance.level } end
  if not self:walkTo(unpack(goals)) then return false end
  self.errand = thing
  return true
end

local function sign(number)
  return number > 0 and 1 or number < 0 and -1 or 0
end

-- Steps in a direction on the screen, once the step in hand is over. Against a slanting wall it slides along.
-- `right` and `down` are -1, 0 or 1.
function Character:steer(right, down)
  local floors, dPie, dNa = self.map.floors, sign(down + right), sign(down - right)
  if dPie == 0 and dNa == 0 then return end
  self.path, self.errand = { self.path[1] }, nil
  if self.path[1] then return end
  self.facing, self.path[1] = Floors.directionOf(dPie, dNa), floors:step(self.place, dPie, dNa)
  if dPie ~= 0 and dNa ~= 0 then
    self.path[1] = self.path[1] or floors:step(self.place, dPie, 0) or floors:step(self.place, 0, dNa)
  end
end

function Character:advance(seconds)
  local map, from, to = self.map, self.place, self.path[1]
  if to and not map.floors:canStand(to) then return self:jumpTo(from) end
  if to then
    local dPie, dNa = to[1] - from[1], to[2] - from[2]
    self.facing = Floors.directionOf(dPie, dNa) or self.facing
    for _, edge in pairs({ Floors.directionOf(dPie, 0), Floors.directionOf(0, dNa) }) do
      map:holdOpen(select(2, map.floors:cross(from, edge)))
    end
    self.done = self.done + seconds * self.speed / map.floors:costOf(from, to)
    if self.done >= 1 then
      self.place, self.done = table.remove(self.path, 1), self.done - 1
      if self == map.hero then map:arrive(from) end
    end
  end
  if self.path[1] then return end
  local errand = self.errand
  self.done, self.errand = 0, nil
  if errand then map:fire(errand, "click") end
end

local function mix(a, b, share)
  return a + (b - a) * share
end

-- Where its feet are, as Pie, Na and level with fractions. They pass from cell to cell at the higher floor's level.
function Character:locate()
  local floors, from, to, done = self.map.floors, self.place, self:nextPlace(), self.done
  local pie, na = (from[1] + to[1] + 1) / 2, (from[2] + to[2] + 1) / 2
  local peak = math.max(floors:levelAt(from, pie, na), floors:levelAt(to, pie, na))
  local level = done < 0.5 and mix(from[3], peak, 2 * done) or mix(peak, to[3], 2 * done - 1)
  return mix(from[1], to[1], done) + 0.5, mix(from[2], to[2], done) + 0.5, level
end

-- The pixel of its feet.
function Character:pixel()
  local x, y = self.map:project(self:locate())
  return math.floor(x + 0.5), math.floor(y + 0.5)
end

return Character

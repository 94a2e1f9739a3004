// What both test games share. They know a map only through their engine's own Tiled loader.
const SIDES = { ne: [0, -1], se: [1, 0], sw: [0, 1], nw: [-1, 0] };

// The cells of a shortest way. `read(layer, x, y)` gives the properties of a tile, or null.
export function findWay(read, size, from, to) {
  const before = new Map([[`${from}`, null]]);
  const queue = [from];
  for (const [x, y] of queue) {
    for (const [side, [dx, dy]] of Object.entries(SIDES)) {
      const next = [x + dx, y + dy];
      const inside = next.every((n, i) => n >= 0 && n < size[i]);
      if (inside && !before.has(`${next}`) && !read("Collision", ...next)?.collides
          && !read("Collision Edges", x, y)?.[side]) {
        before.set(`${next}`, [x, y]);
        queue.push(next);
      }
    }
  }
  const way = [];
  for (let cell = before.has(`${to}`) ? to : null; cell; cell = before.get(`${cell}`)) way.unshift(cell);
  return way;
}

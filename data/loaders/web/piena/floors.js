// Where one can walk in a Piena map. This file is in the public domain (CC0).
/** @import { Bundle, Floor, Grid, Pair, Place } from "./bundle.js" */

/** The step on the lattice for each direction on the screen. @type {Record<string, Pair>} */
export const STEPS = { n: [-1, -1], ne: [0, -1], e: [1, -1], se: [1, 0], s: [1, 1], sw: [0, 1], w: [-1, 1], nw: [-1, 0] };

/** Levels from one storey to the next, at the least. */
export const HEADROOM = 2.125;

/** @type {Record<string, string>} */
const OPPOSITE = { ne: "sw", se: "nw", sw: "ne", nw: "se" };

/** The direction of a step, or undefined if it goes nowhere. @param {Pair} offset */
export const directionOf = offset => Object.keys(STEPS).find(name => `${STEPS[name]}` === `${offset}`);

/** @param {Floor[]} floors */
function groupByCell(floors) {
  /** @type {Map<string, Floor[]>} */
  const cells = new Map();
  for (const floor of floors) cells.set(`${floor.cell}`, [...cells.get(`${floor.cell}`) ?? [], floor]);
  return cells;
}

export class Floors {
  /** @param {Bundle} data */
  constructor(data) {
    this.data = data;
    /** The ids of the doors that let nobody through. */
    this.locked = new Set(data.doors.filter(door => door.locked).map(door => door.object));
    // Cells with several floors, walls or slopes are listed, with and without the objects that stand on them.
    this.furnished = groupByCell(data.floors);
    this.bare = new Map([...this.furnished, ...groupByCell(data.ground_floors)]);
    /** How many objects block each place. @type {Map<string, number>} */
    this.blockers = new Map();
  }

  /**
   * The number of a cell in one of the bundle's grids; undefined outside it.
   * @param {Grid} rows @param {number} pie @param {number} na
   */
  lookUp(rows, pie, na) {
    const { grid } = this.data, across = pie - na, down = pie + na, shift = grid.shifted === "even" ? -1 : 1;
    let column = pie, row = na;
    if (grid.stagger === "rows") [column, row] = [(across - shift * (down & 1)) / 2, down];
    if (grid.stagger === "columns") [column, row] = [across, (down - shift * (across & 1)) / 2];
    return rows[(row - grid.first[1]) * grid.row_step]?.[column - grid.first[0]];
  }

  /** The floors of a cell, lowest first. @param {number} pie @param {number} na @returns {Floor[]} */
  on(pie, na, listed = this.bare, grid = this.data.ground_walk) {
    const walk = this.lookUp(grid, pie, na) ?? this.data.walk_values.blocked;
    return listed.get(`${pie},${na}`) ?? [{ level: this.lookUp(this.data.floor, pie, na) ?? 0, storey: 0, walk }];
  }

  /** The floor that is nearest to a place. @param {Place} place */
  of([pie, na, level]) {
    return this.on(pie, na).reduce((a, b) => Math.abs(b.level - level) < Math.abs(a.level - level) ? b : a);
  }

  /**
   * The place on the floor that is nearest to another place, or on a cell's lowest that is in no cellar.
   * @param {Place} place
   */
  snap([pie, na, level = this.lookUp(this.data.floor, pie, na) ?? 0]) {
    return [pie, na, this.of([pie, na, level]).level];
  }

  /** Counts one more object that stands on these places, or with -1 one less. @param {Place[]} places */
  block(places, change = 1) {
    for (const key of places.map(place => `${this.snap(place)}`)) this.blockers.set(key, (this.blockers.get(key) ?? 0) + change);
  }

  /** @param {Place} place */
  canStand([pie, na, level]) {
    const isOpen = (/** @type {Floor} */ floor) => floor.level === level && floor.walk !== this.data.walk_values.blocked;
    const count = this.blockers.get(`${pie},${na},${level}`);
    // Without a count, an object may still stand there whose chunk has not been loaded.
    return count === undefined ? this.on(pie, na, this.furnished, this.data.walk).some(isOpen)
      : count === 0 && this.on(pie, na).some(isOpen);
  }

  /** The places of a cell on which one can stand. @param {number} pie @param {number} na */
  placesOn(pie, na) {
    return this.on(pie, na).map(floor => [pie, na, floor.level]).filter(place => this.canStand(place));
  }

  /**
   * Where a step across an edge ends, and the door that it passes. Every step can be taken back, so either floor
   * may be asked.
   * @param {Place} from @param {string} edge
   */
  cross(from, edge) {
    const here = this.of(from), pie = from[0] + STEPS[edge][0], na = from[1] + STEPS[edge][1], back = OPPOSITE[edge];
    const there = this.on(pie, na).find(to => this.canStand([pie, na, to.level]) && (here.exits ? here.exits[edge] === to.level
      : to.exits ? to.exits[back] === here.level : Math.abs(to.level - here.level) <= this.data.step_height));
    return { place: there && [pie, na, there.level], door: there && (here.doors?.[edge] ?? there.doors?.[back]) };
  }

  /**
   * Where a step ends, if it can be taken. A diagonal one needs both ways round its corner.
   * @param {Place | undefined} from @param {Pair} offset @returns {Place | undefined}
   */
  step(from, [dPie, dNa]) {
    if (!from) return undefined;
    if (!dPie || !dNa) {
      const { place, door } = this.cross(from, dPie > 0 ? "se" : dPie < 0 ? "nw" : dNa > 0 ? "sw" : "ne");
      return door && this.locked.has(door) ? undefined : place;
    }
    const oneWay = this.step(this.step(from, [dPie, 0]), [0, dNa]);
    return oneWay && `${oneWay}` === `${this.step(this.step(from, [0, dNa]), [dPie, 0])}` ? oneWay : undefined;
  }

  /**
   * The length of a step, times what painted regions make it cost. It lies half on each of its cells.
   * @param {Place} from @param {Place} to
   */
  costOf(from, to) {
    const { cost, floor } = this.data;
    const [a, b] = [from, to].map(([pie, na, level]) =>
      cost && level === this.lookUp(floor, pie, na) ? this.lookUp(cost, pie, na) : 1);
    return Math.hypot(to[0] - from[0], to[1] - from[1]) * (a + b) / 2;
  }

  /** The level of a floor at a spot in its cell. @param {Place} place @param {number} pie @param {number} na */
  levelAt(place, pie, na) {
    const [top, right, bottom, left] = this.of(place).corners ?? Array(4).fill(place[2]);
    const u = pie - place[0], v = na - place[1];
    return (1 - v) * (top + u * (right - top)) + v * (left + u * (bottom - left));
  }

  /**
   * The place off a storey at which the stairs under `start` end, if they do.
   * @param {Place} start @param {number} storey
   */
  landingOf(start, storey) {
    const flight = new Map(this.of(start).corners ? [[`${start}`, start]] : []);
    for (const place of flight.values()) for (const edge in OPPOSITE) {
      const next = this.step(place, STEPS[edge]);
      if (next && this.of(next).corners) flight.set(`${next}`, next);
      else if (next && Math.abs(this.of(next).storey - storey) >= HEADROOM) return next;
    }
    return undefined;
  }

  /**
   * The places after `start` on the shortest way to any of `goals`, or undefined. This is Dijkstra's search, which
   * gives up after `limit` places. Places wait in buckets of whole distances.
   * @param {Place} start @param {Place[]} goals
   */
  findPath(start, goals, limit = 20000) {
    /** @typedef {{ place: Place, distance: number, before?: Stop }} Stop */
    const buckets = /** @type {Stop[][]} */ ([[{ place: start, distance: 0 }]]);
    const wanted = new Set(goals.map(String)), best = new Map([[`${start}`, 0]]);
    for (const bucket of goals.length ? buckets : []) for (const stop of bucket ?? []) {
      if (stop.distance !== best.get(`${stop.place}`)) continue;
      if (wanted.has(`${stop.place}`)) {
        const path = [];
        for (let at = stop; at.before; at = at.before) path.unshift(at.place);
        return path;
      }
      for (const offset of best.size < limit ? Object.values(STEPS) : []) {
        const place = this.step(stop.place, offset), distance = stop.distance + this.costOf(stop.place, place ?? stop.place);
        if (!place || distance >= (best.get(`${place}`) ?? Infinity)) continue;
        best.set(`${place}`, distance);
        (buckets[Math.floor(distance)] ??= []).push({ place, distance, before: stop });
      }
    }
    return undefined;
  }
}

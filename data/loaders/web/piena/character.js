// Someone who walks a Piena map from cell to cell. This file is in the public domain (CC0).
/** @import { Place, Thing } from "./bundle.js" */
/** @import { PienaMap } from "./map.js" */
import { STEPS, directionOf } from "./floors.js";

export class Character {
  /**
   * @param {PienaMap} map @param {Place} place
   * @param {number} [look] its position in the bundle's `characters`; without one it is drawn as a pin
   */
  constructor(map, place, look) {
    this.map = map;
    this.look = look;
    this.facing = "s";
    /** Cells a second. */
    this.speed = 4;
    /** Where it last stood. */
    this.place = place;
    /** The places ahead. @type {Place[]} */
    this.path = [];
    /** How much of the step to `path[0]` lies behind it. */
    this.done = 0;
    /** What it uses at the end of its path. @type {Thing | undefined} */
    this.errand = undefined;
  }

  /** Where the step in hand ends. */
  get nextPlace() {
    return this.path[0] ?? this.place;
  }

  /** Puts it somewhere at once. @param {Place} place */
  jumpTo(place) {
    Object.assign(this, { place: this.map.floors.snap(place), path: [], done: 0, errand: undefined });
  }

  /** Sets out for the nearest of these places, and returns whether there is a way. @param {...Place} goals */
  walkTo(...goals) {
    const { floors } = this.map;
    const path = floors.findPath(this.nextPlace, goals.map(goal => floors.snap(goal)).filter(goal => floors.canStand(goal)));
    if (path) Object.assign(this, { path: [...this.path.slice(0, 1), ...path], errand: undefined });
    return Boolean(path);
  }

  /** Walks to a thing and uses it, and returns whether there is a way. @param {Thing} thing */
  use(thing) {
    const found = this.walkTo(...thing.entrances?.map(({ cell, level }) => [...cell, level]) ?? []);
    if (found) this.errand = thing;
    return found;
  }

  /**
   * Steps in a direction on the screen, once the step in hand is over. Against a slanting wall it slides along.
   * @param {number} right @param {number} down each -1, 0 or 1
   */
  steer(right, down) {
    const [dPie, dNa] = [Math.sign(down + right), Math.sign(down - right)], direction = directionOf([dPie, dNa]);
    if (!direction) return;
    Object.assign(this, { path: this.path.slice(0, 1), errand: undefined });
    if (this.path.length) return;
    const tries = dPie && dNa ? [STEPS[direction], [dPie, 0], [0, dNa]] : [STEPS[direction]];
    const place = tries.map(offset => this.map.floors.step(this.place, offset)).find(Boolean);
    Object.assign(this, { facing: direction, path: place ? [place] : [] });
  }

  /** @param {number} seconds */
  advance(seconds) {
    const { map, place, nextPlace } = this, offset = [nextPlace[0] - place[0], nextPlace[1] - place[1]];
    if (this.path.length && !map.floors.canStand(nextPlace)) return this.jumpTo(place);
    if (this.path.length) {
      this.facing = directionOf(offset) ?? this.facing;
      for (const edge of [directionOf([offset[0], 0]), directionOf([0, offset[1]])])
        if (edge) map.holdOpen(map.floors.cross(place, edge).door);
      this.done += seconds * this.speed / map.floors.costOf(place, nextPlace);
      if (this.done >= 1) {
        Object.assign(this, { place: this.path.shift(), done: this.done - 1 });
        if (this === map.hero) map.arrive(place);
      }
    }
    if (this.path.length) return;
    const { errand } = this;
    Object.assign(this, { done: 0, errand: undefined });
    if (errand) map.fire(errand, "click");
  }

  /** Where its feet are, as [pie, na, level] with fractions. They pass from cell to cell at the higher floor's level. */
  locate() {
    const { place: from, nextPlace: to, done } = this, { floors } = this.map;
    /** @type {(a: number, b: number, share: number) => number} */
    const mix = (a, b, share) => a + (b - a) * share;
    const [pie, na] = [0, 1].map(i => (from[i] + to[i] + 1) / 2);
    const peak = Math.max(floors.levelAt(from, pie, na), floors.levelAt(to, pie, na));
    const level = done < 0.5 ? mix(from[2], peak, 2 * done) : mix(peak, to[2], 2 * done - 1);
    return [mix(from[0], to[0], done) + 0.5, mix(from[1], to[1], done) + 0.5, level];
  }

  /** The pixel of its feet. */
  get pixel() {
    return this.map.project(this.locate()).map(Math.round);
  }
}

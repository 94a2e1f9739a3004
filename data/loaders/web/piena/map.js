// A Piena map in play: its things, characters and events. It knows no engine. This file is in the public domain (CC0).
/** @import { Bundle, Chunk, Pair, Piece, Place, Target, Thing } from "./bundle.js" */
import { Character } from "./character.js";
import { Floors, HEADROOM } from "./floors.js";

/** Milliseconds for which a door stays open behind someone. */
const LINGER = 600;

/** The number that sorts someone among the pieces, whose feet are at this spot. @param {Place} feet */
export function depthOf([pie, na, level]) {
  const d = pie + na, row = Math.ceil(d) - 1;
  return 1024 * row + Math.ceil(level) + (d - row) / 16;
}

/** @param {Thing} thing @param {Pair} cell */
export const isOn = (thing, cell) => Boolean(thing.cells?.some(([pie, na]) => pie === cell[0] && na === cell[1]));

export class PienaMap {
  /** @param {Bundle} data a bundle whose pixels count downwards */
  constructor(data) {
    this.data = data;
    this.floors = new Floors(data);
    /** Milliseconds since it was loaded. */
    this.time = 0;
    /** Called for each event that has a name. @type {(name: string, thing: Thing) => void} */
    this.onEvent = () => {};
    /** Called when a teleport leads to another map. @type {(target: Target) => void} */
    this.onTravel = () => {};

    /** The objects and hotspots by id. @type {Map<number, Thing>} */
    this.things = new Map();
    /** @type {Set<Thing>} */
    this.interactive = new Set();
    for (const thing of [...data.objects, ...data.hotspots]) this.add(thing);
    /**
     * For a thing that was moved, spawned or removed, the pieces in place of the bundle's.
     * @type {Map<number, Piece[]>}
     */
    this.replaced = new Map();
    /** For each door and lever that has been opened, the time at which it shuts. @type {Map<number, number>} */
    this.openUntil = new Map();
    this.lastId = 0;
    this.rooms = new Map(data.rooms.flatMap((room, number) => room.cells.map(cell => [`${cell},${room.storey}`, number])));

    data.pieces.forEach((piece, order) => piece.order = order);
    /** The pieces of each chunk that is at hand. @type {Map<Chunk, Piece[]>} */
    this.chunks = new Map(data.chunks?.flatMap(chunk => chunk.pieces ? [[chunk, chunk.pieces.map(i => data.pieces[i])]] : []));

    /** @type {Set<Character>} */
    this.characters = new Set();
    /** The character who sets off events, and for whom roofs go away. */
    this.hero = this.addCharacter([...data.start.cell, data.start.level], data.start.character);
    this.hero.facing = data.start.facing;
  }

  /** The pixel of a spot; that of a place is its cell's top vertex. @param {Place} spot */
  project([pie, na, level]) {
    const { picture: { origin }, grid: { cell, rise } } = this.data;
    return [origin[0] + cell[0] / 2 * (pie - na), origin[1] + cell[1] / 2 * (pie + na) - rise * level];
  }

  /**
   * The cell that shows at a pixel, on a plane at that level.
   * @param {number} x @param {number} y @param {number} level
   */
  cellAt(x, y, level) {
    const { picture: { origin }, grid: { cell, rise } } = this.data;
    const across = (x - origin[0]) / cell[0], down = (y - origin[1] + rise * level) / cell[1];
    return [Math.floor(down + across), Math.floor(down - across)];
  }

  /** The position in `data.rooms` of the room that a place is in, or -1. @param {Place} place */
  roomAt(place) {
    return this.rooms.get(`${place[0]},${place[1]},${this.floors.of(place).storey}`) ?? -1;
  }

  /** @param {number} seconds */
  update(seconds) {
    this.time += 1000 * seconds;
    for (const character of this.characters) character.advance(Math.min(seconds, 0.1));
  }

  // ---- Things

  /** The thing with this id, or the first with this name. @param {string | number} key */
  find(key) {
    return typeof key === "number" ? this.things.get(key) : [...this.things.values()].find(({ name }) => name === key);
  }

  /** @param {Thing} thing */
  add(thing) {
    this.things.set(thing.id, thing);
    if (thing.interactive) this.interactive.add(thing);
    this.floors.block(thing.blocks ?? []);
  }

  /**
   * Takes in the contents of a chunk's file.
   * @param {Chunk} chunk @param {{ objects: Thing[], pieces: Piece[] }} contents
   */
  addChunk(chunk, { objects, pieces }) {
    this.chunks.set(chunk, pieces);
    for (const thing of objects) this.add(thing);
  }

  /** Takes a thing off the map: it is no longer drawn, blocks nothing and has no events. @param {Thing} thing */
  remove(thing) {
    if (!this.things.delete(thing.id)) return;
    this.interactive.delete(thing);
    this.floors.block(thing.blocks ?? [], -1);
    this.replaced.set(thing.id, []);
  }

  /** Moves a thing, so that its footprint begins at a place. @param {Thing} thing @param {Place} place */
  move(thing, place) {
    const { data } = this, from = [...thing.cell, thing.level], to = this.floors.snap(place);
    const [before, after] = [from, to].map(end => this.project(end).map(Math.floor));
    const onLattice = (/** @type {number[]} */ spot) => spot.map((value, i) => value + to[i] - from[i]);
    const onScreen = (/** @type {Pair} */ pixel) => pixel.map((value, i) => value + after[i] - before[i]);
    const pieces = this.replaced.get(thing.id) ?? [
      ...data.chunks ? this.chunks.values() : [data.pieces], ...data.below.map(layer => layer.pieces ?? []),
    ].flat().filter(piece => piece.object === thing.id);
    const cellarPieces = () => data.cellars.flatMap(cellar => [...cellar.flat_pieces, ...cellar.pieces])
      .filter(piece => piece.object === thing.id);

    this.remove(thing);
    this.replaced.set(thing.id, (pieces.length ? pieces : cellarPieces()).map(piece => ({
      ...piece, pixel: onScreen(piece.pixel), hidden_in: undefined, faded_in: undefined,
      depth: piece.depth === undefined ? undefined : piece.depth + depthOf(to) - depthOf(from),
    })));
    this.add(Object.assign(thing, {
      cell: to.slice(0, 2), level: to[2], at: onLattice(thing.at), pixel: onScreen(thing.pixel), center: onScreen(thing.center),
      blocks: thing.blocks?.map(onLattice), cells: thing.cells?.map(onLattice),
      entrances: thing.entrances?.map(({ cell, level }) => ({ cell: onLattice(cell), level: level + to[2] - from[2] })),
    }));
  }

  /**
   * Puts down a new object with the element of this name or key. Its id is negative.
   * @param {string} name @param {Place} place
   */
  spawn(name, place) {
    const model = this.data.spawnable.find(each => each.element === name || each.element_key === name);
    if (!model) throw new Error(`The export has no element called “${name}”. Give it the tag “spawnable” in Piena.`);
    const { pieces, ...members } = structuredClone(model), id = --this.lastId, pixel = this.project([0, 0, 0]);
    const center = this.project([model.footprint[0] / 2, model.footprint[1] / 2, 0]);
    /** @type {Thing} */
    const thing = { ...members, id, cell: [0, 0], at: [0, 0], level: 0, pixel, center, interactive: false };
    this.replaced.set(id, pieces.map(piece => ({ ...piece, pixel, object: id })));
    this.move(thing, place);
    return thing;
  }

  /** Adds someone who can walk. @param {Place} place @param {number} [look] such as an NPC's `character` */
  addCharacter(place, look) {
    const character = new Character(this, this.floors.snap(place), look);
    this.characters.add(character);
    return character;
  }

  // ---- Events

  /**
   * The interactive things on a place. Each is on the floor of its storey that is nearest to its level.
   * @param {Place} place
   */
  thingsAt(place) {
    const storeyOf = (/** @type {Thing} */ thing) => this.data.layers.find(({ id }) => id === thing.layer_id)?.level ?? 0;
    return [...this.interactive].filter(thing => isOn(thing, place) && (storeyOf(thing) === 0 || place[2] > thing.level - HEADROOM)
      && this.floors.on(place[0], place[1]).every(({ level }) => Math.abs(level - thing.level) >= Math.abs(place[2] - thing.level)));
  }

  /** Shows a door open for a moment. @param {number | undefined} id */
  holdOpen(id) {
    if (id) this.openUntil.set(id, Math.max(this.openUntil.get(id) ?? 0, this.time + LINGER));
  }

  /** Unlocks a door or pulls a lever, for good. @param {number} id */
  open(id) {
    this.floors.locked.delete(id);
    this.openUntil.set(id, Infinity);
  }

  /** @param {number | undefined} id */
  isOpen(id) {
    return (this.openUntil.get(id ?? 0) ?? 0) > this.time;
  }

  /** @param {Thing} thing @param {"enter" | "leave" | "click"} event */
  fire(thing, event) {
    const name = thing.events?.[event], lever = this.data.levers.find(({ object }) => object === thing.id);
    for (const door of this.data.doors) if (name && door.opened_by === name) this.open(door.object);
    if (lever && event === "click") for (const id of [lever.object, ...lever.opens]) this.open(id);
    if (name) this.onEvent(name, thing);
  }

  /** Sets off what the hero has just stepped off and on. @param {Place} from */
  arrive(from) {
    const { hero } = this, left = this.thingsAt(from), entered = this.thingsAt(hero.place);
    for (const thing of left) if (!entered.includes(thing)) this.fire(thing, "leave");
    for (const thing of entered) if (!left.includes(thing)) {
      this.fire(thing, "enter");
      if (!thing.target) continue;
      const { map, cell, level } = thing.target;
      hero.jumpTo(map || !cell ? hero.place : [...cell, level ?? 0]);
      if (map) this.onTravel(thing.target);
    }
  }

  /** Where a teleport of another map leads in this one, if anywhere. @param {Target} target */
  findArrival({ object, cell }) {
    const { floors } = this, thing = object ? this.find(object) : undefined;
    if (!thing) return cell && floors.placesOn(cell[0], cell[1]).find(place => floors.of(place).storey >= 0);
    const [pie, na] = thing.cell.map((first, i) => first + (thing.footprint[i] - 1 >> 1));
    return floors.placesOn(pie, na).sort((a, b) => Math.abs(a[2] - thing.level) - Math.abs(b[2] - thing.level)).at(0)
      ?? thing.entrances?.map(({ cell, level }) => [...cell, level])[0];
  }
}

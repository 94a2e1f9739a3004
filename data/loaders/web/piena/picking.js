// What the pointer is on in a Piena map, as it was last drawn. This file is in the public domain (CC0).
/** @import { Piece, Place } from "./bundle.js" */
/** @import { Picture } from "./picture.js" */
import { HEADROOM } from "./floors.js";
import { isOn } from "./map.js";

/**
 * Whether a place can be seen: in a building from its own storey, and none above the hero's head.
 * @param {Picture} picture @param {Place} place
 */
function isInSight({ map, room }, place) {
  const here = map.data.rooms[room], { storey, corners } = map.floors.of(place);
  if (here?.building === undefined) return storey >= 0 || Boolean(corners);
  return storey < here.storey + HEADROOM && (map.roomAt(place) < 0 || storey >= here.storey || Boolean(corners));
}

/** @param {Picture} picture @param {Place} place */
function isInOtherBuilding({ map, room }, place) {
  const building = map.data.rooms[map.roomAt(place)]?.building;
  return building !== undefined && building !== map.data.rooms[room]?.building;
}

/** @param {Picture} picture @param {Piece} piece @param {number} x @param {number} y */
function isInPiece(picture, piece, x, y) {
  const at = picture.resolve(piece, piece.pixel);
  return at !== undefined && x >= at.x && x < at.x + at.sprite.rect[2] && y >= at.y && y < at.y + at.sprite.rect[3];
}

/** The highest place that shows at a pixel. @param {Picture} picture @param {number} x @param {number} y */
export function placeAt(picture, x, y) {
  const { map } = picture, { data, floors } = map, levels = new Set();
  for (const row of data.floor) for (const level of row) levels.add(level);
  for (const floor of data.floors) for (const level of [floor.level, ...floor.corners ?? []]) levels.add(level);
  return [...levels].sort((a, b) => b - a).flatMap(level => {
    const [pie, na] = map.cellAt(x, y, level);
    return floors.placesOn(pie, na).filter(place => {
      const corners = floors.of(place).corners ?? [place[2]];
      return Math.min(...corners) <= level && level <= Math.max(...corners) && isInSight(picture, place);
    });
  }).at(0);
}

/**
 * The interactive thing at a pixel: one whose cells show there, hotspots first, or else that of the foremost piece.
 * @param {Picture} picture @param {number} x @param {number} y
 */
export function thingAt(picture, x, y) {
  const { map } = picture;
  const onGround = [...map.interactive].findLast(thing => {
    const [dx, dy] = map.data.layers.find(layer => layer.id === thing.layer_id)?.offset ?? [0, 0];
    const place = [...map.cellAt(x - dx, y - dy, thing.level), thing.level];
    return isOn(thing, place) && isInSight(picture, place) && !isInOtherBuilding(picture, place);
  });
  const hit = picture.shown.findLast(piece => map.things.get(piece.object ?? 0)?.interactive && isInPiece(picture, piece, x, y));
  const standing = map.things.get(hit?.object ?? 0);
  return onGround ?? (standing && !isInOtherBuilding(picture, [...standing.cell, standing.level]) ? standing : undefined);
}

/**
 * The place behind the shut door that shows at a pixel.
 * @param {Picture} picture @param {number} x @param {number} y
 */
function doorwayAt(picture, x, y) {
  const { map, room } = picture;
  const hit = picture.shown.findLast(piece => map.data.doors.some(({ object }) => object === piece.object)
    && !piece.faded_in?.includes(room) && !map.isOpen(piece.object) && isInPiece(picture, piece, x, y));
  return map.data.floors.filter(floor => Object.values(floor.doors ?? {}).includes(hit?.object ?? 0))
    .map(floor => [...floor.cell ?? [], floor.level])
    .map(place => ({ place, steps: map.floors.findPath(map.hero.nextPlace, [place])?.length ?? Number.MAX_VALUE }))
    .sort((a, b) => a.steps - b.steps).at(1)?.place;
}

/**
 * Sends the hero to what shows at a pixel, and returns whether there is a way.
 * @param {Picture} picture @param {number} x @param {number} y
 */
export function click(picture, x, y) {
  const { hero, floors } = picture.map, thing = thingAt(picture, x, y);
  if (thing) return hero.use(thing);
  const place = doorwayAt(picture, x, y) ?? placeAt(picture, x, y);
  return place !== undefined && hero.walkTo(floors.landingOf(place, floors.of(hero.place).storey) ?? place);
}

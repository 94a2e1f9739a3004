// Works out what to draw of a Piena map, for any engine. This file is in the public domain (CC0).
/** @import { Art, Box, Chunk, Frame, Layer, Pair, Piece, Place } from "./bundle.js" */
/** @import { Character } from "./character.js" */
/** @import { PienaMap } from "./map.js" */
import { HEADROOM } from "./floors.js";
import { depthOf } from "./map.js";

/**
 * Draws the part `rect` of the picture in `file`, with its top left corner at a pixel. `depth` never falls.
 * @typedef {(file: string, rect: number[], x: number, y: number, style: Style) => void} Paint
 * @typedef {{ depth: number, alpha: number, blend?: string }} Style
 */

/** The depth of the layers below all characters. Those above have its negative. */
export const BELOW = -1e9;

/** Stands for the file of the pin that shows a character without a look. */
export const PIN = "";

/** Makes the picture that `PIN` stands for. */
export function drawPin() {
  const canvas = Object.assign(document.createElement("canvas"), { width: 24, height: 40 });
  Object.assign(/** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d")), { fillStyle: "#f6c343" })
    .fill(new Path2D("M 12 40 l -9 -24 a 10 10 0 1 1 18 0 z"));
  return canvas;
}

/** @param {Frame[]} frames @param {number} time */
function frameAt(frames, time) {
  if (frames.every(frame => frame.ms)) time %= frames.reduce((sum, frame) => sum + frame.ms, 0);
  return frames.find(frame => !frame.ms || (time -= frame.ms) < 0) ?? frames[0];
}

export class Picture {
  /** @param {PienaMap} map @param {Paint} paint @param {(chunk: Chunk) => void} [loadChunk] is asked once for each chunk's file */
  constructor(map, paint, loadChunk) {
    this.map = map;
    this.paint = paint;
    this.loadChunk = loadChunk;
    /** @type {Box} */
    this.view = { pixel: [0, 0], size: [0, 0] };
    /** The pieces that were last drawn, back to front. @type {Piece[]} */
    this.shown = [];
  }

  /** The position in `data.rooms` of the hero's room, or -1. */
  get room() {
    return this.map.roomAt(this.map.hero.nextPlace);
  }

  /** @param {number} x @param {number} y @param {number} width @param {number} height */
  isInView(x, y, width, height, margin = 0) {
    const { pixel, size } = this.view;
    return x < pixel[0] + size[0] + margin && y < pixel[1] + size[1] + margin
      && x + width > pixel[0] - margin && y + height > pixel[1] - margin;
  }

  /**
   * Whether someone on a place is drawn: not on a storey above the hero's head, nor in or out of another cellar.
   * @param {Place} place
   */
  shows(place) {
    const { map } = this, here = map.data.rooms[this.room], there = map.data.rooms[map.roomAt(place)];
    const { storey, corners } = map.floors.of(place);
    if (corners) return true;
    if (storey < 0 || here?.storey < 0) return storey === here?.storey;
    return here?.building === undefined || !there || storey < here.storey + HEADROOM
      || map.data.rooms[map.roomAt([place[0], place[1], map.hero.nextPlace[2]])]?.building !== here.building;
  }

  /** The sprite that a piece, a part or a frame shows now, and where. @param {Art} art @param {Pair} pixel */
  resolve(art, [x, y]) {
    const { data, time } = this.map;
    const frame = art.animation === undefined ? undefined : frameAt(data.animations[art.animation], time);
    const number = frame ? frame.sprite : art.sprite;
    x += (art.offset?.[0] ?? 0) + (frame?.offset?.[0] ?? 0);
    y += (art.offset?.[1] ?? 0) + (frame?.offset?.[1] ?? 0);
    const sprite = number === undefined ? undefined : data.sprites[number];
    return sprite && this.isInView(x, y, sprite.rect[2], sprite.rect[3]) ? { sprite, x, y } : undefined;
  }

  /** @param {Art} art @param {Pair} pixel @param {number} depth */
  drawArt(art, pixel, depth, alpha = 1) {
    const found = this.resolve(art, pixel);
    if (found)
      this.paint(this.map.data.atlases[found.sprite.atlas].file, found.sprite.rect, found.x, found.y, { depth, alpha, blend: art.blend });
  }

  /** Inside a building, its roof and upper storeys are hidden. @param {Piece[]} pieces */
  choose(pieces) {
    const building = this.map.data.rooms[this.room]?.building ?? -1;
    return pieces.filter(piece => this.resolve(piece, piece.pixel) && !piece.hidden_in?.includes(building)
      && !this.map.replaced.has(piece.object ?? 0));
  }

  /**
   * Rows of the screen from the back, each from the left, as far as art can reach into view.
   * @param {Layer} layer @param {number} depth
   */
  drawCells({ cells = [], reach = 0 }, depth) {
    const { map, view } = this, { data, floors } = map, [halfWidth, halfHeight] = data.grid.cell.map(side => side / 2);
    const [left, top] = view.pixel.map((start, i) => start - data.picture.origin[i] - reach);
    const right = left + view.size[0] + 2 * reach, bottom = top + view.size[1] + 2 * reach;
    for (let down = Math.floor(top / halfHeight); down * halfHeight < bottom; down++)
      for (let pie = Math.floor((down + left / halfWidth) / 2); (2 * pie - down) * halfWidth < right; pie++) {
        const tile = data.tiles[floors.lookUp(cells, pie, down - pie)];
        if (!tile) continue;
        const corner = map.project([pie, down - pie, floors.lookUp(data.elevation, pie, down - pie)]).map(Math.floor);
        for (const part of tile.parts) this.drawArt(part, corner, depth);
      }
  }

  /** @param {Layer} layer @param {number} depth */
  drawLayer(layer, depth) {
    for (const { file, pixel: [x, y], size: [width, height] } of layer.slices ?? [])
      if (this.isInView(x, y, width, height, 256)) this.paint(file, [0, 0, width, height], x, y, { depth, alpha: 1, blend: layer.blend });
    for (const piece of this.choose(layer.pieces ?? [])) this.drawArt(piece, piece.pixel, depth);
    if (layer.cells) this.drawCells(layer, depth);
  }

  /** @param {Character} character @param {number} depth */
  drawCharacter({ look = -1, facing, path, done, place, nextPlace, pixel }, depth) {
    const { data, floors, time } = this.map, { walk } = floors.of(done < 0.5 ? place : nextPlace), values = data.walk_values;
    const alpha = walk === values.open || walk === values.blocked ? 1 : walk === values.see_through ? 0.5 : 0;
    const frames = data.characters[look]?.directions[facing];
    if (frames) this.drawArt(path.length && frames[1] ? frameAt(frames.slice(1), time) : frames[0], pixel, depth, alpha);
    else this.paint(PIN, [0, 0, 24, 40], pixel[0] - 12, pixel[1] - 40, { depth, alpha });
  }

  /** The bundle's pieces near the view. A chunk's file is asked for a little before it shows. */
  piecesNearView() {
    const { data, chunks } = this.map;
    return data.chunks?.flatMap(chunk => {
      if (!this.isInView(chunk.pixel[0], chunk.pixel[1], chunk.size[0], chunk.size[1], 256)) return [];
      if (!chunks.has(chunk)) {
        chunks.set(chunk, []);
        this.loadChunk?.(chunk);
      }
      return chunks.get(chunk) ?? [];
    }) ?? data.pieces;
  }

  /** Paints what lies within a box of the map's pixels, back to front. @param {Box} view */
  draw(view) {
    this.view = view;
    const { map, room } = this, { data } = map;
    const cellar = data.cellars.find(({ storey }) => storey === data.rooms[room]?.storey);
    const open = this.choose((cellar ?? data).open_pieces).filter(piece => map.isOpen(piece.object));
    const opened = new Set((cellar ?? data).open_pieces.map(piece => piece.object).filter(id => map.isOpen(id)));
    const moved = [...map.replaced].flatMap(([id, pieces]) => {
      const thing = map.things.get(id);
      return thing && this.shows([...thing.cell, thing.level]) ? pieces.filter(piece => this.resolve(piece, piece.pixel)) : [];
    });
    const standing = this.choose(cellar?.pieces ?? this.piecesNearView()).filter(piece => !opened.has(piece.object))
      .sort((a, b) => (a.order ?? 0) - (b.order ?? 0));
    // The sort is stable, so pieces of one depth keep their order.
    this.shown = [...standing, ...open, ...moved].sort((a, b) => (a.depth ?? BELOW) - (b.depth ?? BELOW));
    const waiting = [...map.characters].filter(character => this.shows(character.nextPlace))
      .map(character => ({ character, depth: depthOf(character.locate()) })).sort((a, b) => a.depth - b.depth);
    const drawCharactersUpTo = (/** @type {number} */ depth) => {
      for (; waiting[0]?.depth <= depth; waiting.shift()) this.drawCharacter(waiting[0].character, waiting[0].depth);
    };

    for (const layer of cellar ? [{ pieces: cellar.flat_pieces }] : data.below) this.drawLayer(layer, BELOW);
    for (const piece of this.shown) {
      drawCharactersUpTo(piece.depth ?? BELOW);
      this.drawArt(piece, piece.pixel, piece.depth ?? BELOW, piece.faded_in?.includes(room) ? 0.25 : 1);
    }
    drawCharactersUpTo(Infinity);
    for (const layer of cellar ? [] : data.above) this.drawLayer(layer, -BELOW);
  }
}

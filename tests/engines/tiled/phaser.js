// The exported map in Phaser's own tilemap, loaded as docs/tiled-loaders.md says.
/* global Phaser */
import { findWay } from "./walk.js";

let scene, map, hero;

function preload() {
  this.load.tilemapTiledJSON("map", "village.tmj");
  this.load.once("filecomplete-tilemapJSON-map", (key, type, data) => {
    for (const { name, image, tilewidth, tileheight, margin, spacing } of data.tilesets) {
      this.load.spritesheet(name, image, { frameWidth: tilewidth, frameHeight: tileheight, margin, spacing });
    }
  });
}

function create() {
  scene = this;
  map = this.make.tilemap({ key: "map" });
  const tilesets = map.tilesets.map(tileset => map.addTilesetImage(tileset.name));
  for (const { name, visible } of map.layers) if (visible) map.createLayer(name, tilesets).setTimerPaused(true);
  for (const piece of map.createFromObjects("Pieces", {})) piece.setDepth(piece.y + piece.height / 2);
  this.cameras.main.setBackgroundColor("#000");
  hero = this.add.rectangle(0, 0, 16, 40, 0xff00ff).setOrigin(0.5, 1).setVisible(false);
}

const read = (layer, x, y) => map.getTileAt(x, y, false, layer)?.properties;

function stand(x, y) {
  const feet = map.tileToWorldXY(x, y, undefined, undefined, "Ground").add({ x: map.tileWidth / 2, y: map.tileHeight / 2 });
  hero.setPosition(feet.x, feet.y - (read("Levels", x, y)?.lift ?? 0)).setDepth(feet.y).setVisible(true);
}

function draw() {
  scene.game.step(0, 0);
  return scene.game.canvas.toDataURL();
}

window.game = {
  start: () => new Promise(resolve => new Phaser.Game({
    type: Phaser.WEBGL, width: innerWidth, height: innerHeight, transparent: true, audio: { noAudio: true },
    scene: { preload, create, update() { this.game.loop.stop(); resolve(); } },
  })),

  // (x, y) is the middle of the view, counted from the top vertex of the first cell.
  look(x, y, zoom) {
    scene.cameras.main.setZoom(zoom).centerOn(x + map.tileWidth / 2, y);
    return draw();
  },

  // From now on the view is small, and what is not drawn stays clear.
  shrink(width, height) {
    scene.scale.resize(width, height);
    scene.cameras.main.setBackgroundColor();
  },

  stand,

  walk(from, name) {
    const door = map.findObject("Hotspots", object => object.name === name);
    const cells = findWay(read, [map.width, map.height], from, [door.x / map.tileHeight, door.y / map.tileHeight]);
    const events = [];
    for (const [x, y] of cells) {
      stand(x, y);
      for (const { x: left, y: top, width, height, properties } of map.getObjectLayer("Hotspots").objects) {
        const event = properties?.find(property => property.name === "on_enter");
        const area = new Phaser.Geom.Rectangle(left, top, width, height);
        if (event && area.contains((x + 0.5) * map.tileHeight, (y + 0.5) * map.tileHeight)) events.push(event.value);
      }
    }
    return { cells, events };
  },
};

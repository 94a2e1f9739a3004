// The exported map in Excalibur's Tiled plugin, loaded as docs/tiled-loaders.md says.
/* global ex */
import { findWay } from "./walk.js";

const { TiledResource, TiledDataComponent } = ex.Plugin.Tiled;
let engine, clock, map, hero;

function read(layer, x, y) {
  const tile = map.getIsoTileLayers(layer)[0].getTileByCoordinate(x, y).tiledTile;
  return tile && Object.fromEntries(tile.properties);
}

function stand(x, y) {
  hero.pos = map.isometricTiledCoordToWorld((x + 0.5) * map.map.tileheight, (y + 0.5) * map.map.tileheight);
  hero.graphics.offset = ex.vec(0, -(read("Levels", x, y)?.lift ?? 0));
  hero.graphics.isVisible = true;
}

function addHero() {
  const { width: columns, height: rows, tilewidth: tileWidth, tileheight: tileHeight } = map.map;
  const sorting = new ex.IsometricEntityComponent({ columns, rows, tileWidth, tileHeight });
  sorting.elevation = map.getObjectLayers("Pieces")[0].order;
  hero = new ex.Actor({ anchor: ex.vec(0.5, 1), collider: ex.Shape.Circle(4), collisionType: ex.CollisionType.Active });
  hero.graphics.use(new ex.Rectangle({ width: 16, height: 40, color: ex.Color.fromHex("#ff00ff") }));
  hero.graphics.isVisible = false;
  engine.add(hero.addComponent(sorting));
}

window.game = {
  async start() {
    engine = new ex.Engine({
      width: innerWidth, height: innerHeight, backgroundColor: ex.Color.Black, suppressConsoleBootMessage: true,
      antialiasing: { multiSampleAntialiasing: false, filtering: ex.ImageFiltering.Blended },
      configurePerformanceCanvas2DFallback: { allow: false },
    });
    clock = engine.debug.useTestClock();
    // Its strict parser throws at anything that it does not expect, in either syntax.
    await new TiledResource("village.tmj", { headless: true }).load();
    map = new TiledResource("village.tmx");
    await map.load();
    await engine.start();
    map.addToScene(engine.currentScene);
    addHero();
  },

  // (x, y) is the middle of the view, counted from the top vertex of the first cell.
  look(x, y, zoom) {
    Object.assign(engine.currentScene.camera, { pos: ex.vec(x, y), drawPos: ex.vec(x, y), zoom });
    clock.step(1);
    return engine.canvas.toDataURL();
  },

  // From now on the view is small, and what is not drawn stays clear.
  shrink(width, height) {
    engine.screen.resolution = engine.screen.viewport = { width, height };
    engine.screen.applyResolutionAndViewport();
    engine.backgroundColor = ex.Color.Transparent;
  },

  stand,

  // The events come from Excalibur's own collisions of the hero with the hotspots.
  walk(from, name) {
    const [door] = map.getObjectsByName(name);
    const { width, height, tileheight } = map.map;
    const cells = findWay(read, [width, height], from, [door.x / tileheight, door.y / tileheight]);
    const events = [];
    hero.on("collisionstart", ({ other }) => {
      const event = other.owner.get(TiledDataComponent)?.tiledObject.properties.get("on_enter");
      if (event) events.push(event);
    });
    for (const cell of cells) {
      stand(...cell);
      engine.currentScene.update(engine, 1);
    }
    return { cells, events };
  },
};

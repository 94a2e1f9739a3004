// Shows a Piena map in a Phaser scene. This file is in the public domain (CC0).
/** @import { Bundle, Chunk, Place, Target } from "./bundle.js" */
/** @import { Paint } from "./picture.js" */
import * as Phaser from "phaser";
import { PienaMap, depthOf } from "./map.js";
import { click } from "./picking.js";
import { PIN, Picture, drawPin } from "./picture.js";

/** @type {Record<string, Phaser.BlendModes>} */
const BLEND_MODES = { add: Phaser.BlendModes.ADD, multiply: Phaser.BlendModes.MULTIPLY, screen: Phaser.BlendModes.SCREEN };

/** @param {string} path @param {URL} base */
const urlOf = (path, base) => new URL(path.split("/").map(encodeURIComponent).join("/"), base);

/** @param {URL} url */
async function fetchJson(url) {
  const response = await fetch(url, { cache: "no-cache" });
  if (!response.ok) throw new Error(`${url}: ${response.status} ${response.statusText}`);
  return response.json();
}

/**
 * A text that changes with each export that changes anything, or "".
 * @param {URL} url @returns {Promise<string>}
 */
const fetchRevision = url => fetchJson(urlOf("export-files.json", url)).then(list => list.revision, () => "");

/**
 * Emits each of the map's events under its name, with the thing, and as "*" with its name and the thing.
 * Emits "load" with the PienaMap whenever it has a new one: at first, after a teleport and after a new export.
 */
export class MapView extends Phaser.Events.EventEmitter {
  /**
   * @param {Phaser.Scene} scene
   * @param {string} url of a map.json, or of a project.json
   * @param {{ controls?: boolean, follow?: boolean, watch?: boolean }} [options] whether the arrow keys and the pointer
   *   move the hero, the camera follows the hero, and a new export is loaded
   */
  constructor(scene, url, { controls = true, follow = true, watch = ["localhost", "127.0.0.1"].includes(location.hostname) } = {}) {
    super();
    this.scene = scene;
    this.follow = follow;
    this.url = new URL(url, location.href);
    this.revision = "";
    /** Undefined until it is loaded. @type {Picture | undefined} */
    this.picture = undefined;
    /**
     * Only what is in view has a game object. These are used again in each frame.
     * @type {Phaser.GameObjects.Image[]}
     */
    this.images = [];
    this.used = 0;
    /** By file; undefined while one loads. @type {Map<string, Phaser.Textures.Texture | undefined>} */
    this.textures = new Map();
    this.keys = controls ? scene.input.keyboard?.createCursorKeys() : undefined;
    if (controls) scene.input.on("pointerdown", this.click, this);

    const timer = watch ? setInterval(() => this.reloadIfChanged(), 1000) : undefined;
    scene.events.on("postupdate", this.update, this);
    scene.events.once("shutdown", () => {
      clearInterval(timer);
      scene.events.off("postupdate", this.update, this);
      this.loads++;
      this.dropTextures();
    });
    /** Counts the loads, so that only the latest takes effect. */
    this.loads = 0;
    this.load(this.url);
  }

  /** The PienaMap, once it is loaded. */
  get map() {
    return this.picture?.map;
  }

  /**
   * Shows another map.
   * @param {URL} url @param {(map: PienaMap) => Place | undefined} [findPlace] says where the hero is to stand
   * @returns {Promise<void>}
   */
  async load(url, findPlace) {
    const load = ++this.loads, revision = await fetchRevision(url), json = await fetchJson(url);
    if (json.maps) return this.load(urlOf(`${json.start ?? json.maps[0].name}/map.json`, url), findPlace);
    const data = /** @type {Bundle} */ (json);
    const atlases = await Promise.all(data.atlases.map(({ file }) => this.fetchImage(file, url, revision)));
    if (load !== this.loads) return;

    const map = new PienaMap(data), place = findPlace?.(map);
    if (place) Object.assign(map.hero, { place, facing: this.map?.hero.facing ?? map.hero.facing });
    map.onEvent = (name, thing) => {
      this.emit(name, thing);
      this.emit("*", name, thing);
    };
    map.onTravel = target => this.travel(target);
    const loadChunk = async (/** @type {Chunk} */ chunk) => map.addChunk(chunk, await fetchJson(urlOf(chunk.file ?? "", url)));
    Object.assign(this, { url, revision, picture: new Picture(map, this.paint, loadChunk) });
    this.dropTextures();
    data.atlases.forEach(({ file }, i) => this.addTexture(file, atlases[i]));
    this.addTexture(PIN, drawPin());
    this.emit("load", map);
  }

  /** Only in a project's export is the other map at hand. @param {Target} target */
  travel(target) {
    if (target.folder) this.load(urlOf(`${target.folder}/map.json`, this.url), map => map.findArrival(target));
  }

  async reloadIfChanged() {
    const { url, map } = this, revision = map ? await fetchRevision(url) : "";
    if (!map || !revision || revision === this.revision || url !== this.url) return;
    this.revision = revision;
    await this.load(url, ({ floors }) => [floors.snap(map.hero.place)].find(place => floors.canStand(place)));
  }

  // ---- Textures

  /** @param {string} file @param {URL} base @param {string} revision */
  async fetchImage(file, base, revision) {
    const image = Object.assign(new Image(), { crossOrigin: "anonymous", src: `${urlOf(file, base)}?${revision}` });
    await image.decode();
    return image;
  }

  /** @param {string} file @param {HTMLImageElement | HTMLCanvasElement} image */
  addTexture(file, image) {
    const key = Phaser.Utils.String.UUID(), { textures } = this.scene;
    this.textures.set(file, (image instanceof Image ? textures.addImage(key, image) : textures.addCanvas(key, image)) ?? undefined);
  }

  dropTextures() {
    for (const image of this.images.splice(0)) image.destroy();
    for (const texture of this.textures.values()) if (texture) this.scene.textures.remove(texture);
    this.textures = new Map();
  }

  /** A slice is loaded when it nears the view. @param {string} file */
  getTexture(file) {
    const { textures } = this;
    if (!textures.has(file)) {
      textures.set(file, undefined);
      this.fetchImage(file, this.url, this.revision).then(image => textures === this.textures && this.addTexture(file, image));
    }
    return textures.get(file);
  }

  // ---- Each frame

  /** @type {Paint} */
  paint = (file, rect, x, y, { depth, alpha, blend = "" }) => {
    const texture = this.getTexture(file), name = `${rect}`, before = this.images[this.used - 1]?.depth ?? -Infinity;
    if (!texture) return;
    const frame = texture.has(name) ? texture.get(name) : texture.add(name, 0, rect[0], rect[1], rect[2], rect[3]);
    const image = this.images[this.used++] ??= this.scene.add.image(0, 0, texture).setOrigin(0);
    // Pictures of one depth must keep their order, so each gets a trifle more than the one before.
    const order = Math.max(depth, before + 1e-6);
    if (image.frame !== frame) image.setTexture(texture.key, name);
    if (image.depth !== order) image.setDepth(order);
    image.setPosition(x, y).setAlpha(alpha).setBlendMode(BLEND_MODES[blend] ?? Phaser.BlendModes.NORMAL).setVisible(true);
  };

  /** @param {number} _time @param {number} milliseconds */
  update(_time, milliseconds) {
    const { picture, keys } = this, camera = this.scene.cameras.main;
    if (!picture) return;
    const { hero } = picture.map;
    picture.map.update(milliseconds / 1000);
    if (keys) hero.steer(Number(keys.right.isDown) - Number(keys.left.isDown), Number(keys.down.isDown) - Number(keys.up.isDown));
    if (this.follow) camera.setScroll(hero.pixel[0] - (camera.width >> 1), hero.pixel[1] - (camera.height >> 1));

    // The margin is for a camera that Phaser moves later in the frame.
    const size = [camera.width / camera.zoomX + 64, camera.height / camera.zoomY + 64];
    const middle = [camera.scrollX + camera.width / 2, camera.scrollY + camera.height / 2];
    this.used = 0;
    picture.draw({ pixel: middle.map((value, i) => value - size[i] / 2), size });
    for (const image of this.images.slice(this.used)) image.setVisible(false);
  }

  /** @param {Phaser.Input.Pointer} pointer @param {Phaser.GameObjects.GameObject[]} under */
  click(pointer, under) {
    const { x, y } = this.scene.cameras.main.getWorldPoint(pointer.x, pointer.y);
    if (this.picture && !under.length) click(this.picture, x, y);
  }

  /**
   * Stands a game object of your own on a spot, in front of and behind the right things.
   * @param {Phaser.GameObjects.Components.Transform & Phaser.GameObjects.Components.Depth} object
   * @param {Place} feet [pie, na, level] with fractions; the middle of a cell is at .5
   */
  stand(object, feet) {
    object.setPosition(...this.map?.project(feet) ?? []).setDepth(depthOf(feet));
  }
}

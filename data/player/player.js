// The page itself: it draws on a canvas what the modules above work out.
/** @import { Bundle, Target } from "../loaders/web/piena/bundle.js" */
import { PienaMap } from "../loaders/web/piena/map.js";
import { click } from "../loaders/web/piena/picking.js";
import { PIN, Picture, drawPin } from "../loaders/web/piena/picture.js";

// @ts-expect-error map.js declares it.
const bundle = /** @type {Bundle} */ (MAP);
const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
const say = (/** @type {string} */ text) => document.querySelector("p")?.replaceChildren(text);

const USER_DATA = ["properties", "property_types", "definitions"];

/** A canvas counts y downwards, so a bundle that counts upwards is turned over. @param {any} value */
function turnOver(value) {
  for (const name of ["pixel", "center", "origin"]) if (value[name]) value[name][1] = bundle.picture.size[1] - value[name][1];
  if (value.offset) value.offset[1] *= -1;
  for (const [name, member] of Object.entries(value))
    if (member && typeof member === "object" && !USER_DATA.includes(name)) turnOver(member);
}

if (bundle.picture.vertical === "up") turnOver(bundle);

/** @type {Record<string, HTMLImageElement>} */
const images = {};
const getImage = (/** @type {string} */ file) =>
  images[file] ??= Object.assign(new Image(), { src: file.split("/").map(encodeURIComponent).join("/") });
const map = new PienaMap(bundle), pin = drawPin(), camera = [0, 0];
const picture = new Picture(map, (file, [u, v, width, height], x, y, { alpha, blend }) => {
  if (file !== PIN && !getImage(file).naturalWidth) return;
  context.globalAlpha = alpha;
  context.globalCompositeOperation = /** @type {GlobalCompositeOperation} */ (blend === "add" ? "lighter" : blend ?? "source-over");
  context.drawImage(file === PIN ? pin : getImage(file), u, v, width, height, x - camera[0], y - camera[1], width, height);
});

function draw() {
  const size = [canvas.width, canvas.height] = [innerWidth, innerHeight], feet = map.hero.pixel;
  const art = bundle.picture.art ?? { pixel: [0, 0], size: bundle.picture.size };
  size.forEach((view, i) => {
    const spare = art.size[i] - view, wanted = feet[i] - art.pixel[i] - view / 2;
    camera[i] = art.pixel[i] + Math.floor(spare < 0 ? spare / 2 : Math.min(Math.max(wanted, 0), spare));
  });
  picture.draw({ pixel: camera, size });
}

// A game would run its own code for the event's name.
/** @type {PienaMap["onEvent"]} */
map.onEvent = (name, thing) => say(`${thing.name ?? thing.id}: ${name}`);

// In a project's export every map has its own page, which is told where the player arrives.
/** @param {Target} target */
map.onTravel = ({ map: name, folder, object, cell }) => {
  if (!folder) return say(`This leads to the map “${name}”.`);
  const path = folder.split("/").map(encodeURIComponent).join("/");
  location.href = `${path}/index.html?${new URLSearchParams({ to: JSON.stringify({ object, cell }) })}`;
};

canvas.addEventListener("click", ({ offsetX, offsetY }) => {
  if (!click(picture, offsetX + camera[0], offsetY + camera[1])) say("There is no way there.");
});

// A tap counts even if it is over before the next frame.
const held = new Set(), tapped = new Set();
const pressed = (/** @type {string} */ arrow) => Number(held.has(`Arrow${arrow}`) || tapped.has(`Arrow${arrow}`));
onkeydown = ({ key }) => [held, tapped].forEach(keys => keys.add(key));
onkeyup = ({ key }) => held.delete(key);
onblur = () => held.clear();

/** @param {number} time */
function frame(time) {
  map.update(Math.max(time - map.time, 0) / 1000);
  map.hero.steer(pressed("Right") - pressed("Left"), pressed("Down") - pressed("Up"));
  tapped.clear();
  draw();
  requestAnimationFrame(frame);
}

const arrival = /** @type {Target} */ (JSON.parse(new URLSearchParams(location.search).get("to") ?? "{}"));
map.hero.place = map.findArrival(arrival) ?? map.hero.place;
document.title = bundle.name;
for (const atlas of bundle.atlases) getImage(atlas.file);
requestAnimationFrame(frame);

// For trying things out in the browser's console.
Object.assign(window, { map, hero: map.hero, camera, images, draw });

// This file is yours: exporting again leaves it alone. It is in the public domain (CC0).
import * as Phaser from "phaser";
import { MapView } from "./piena/phaser.js";

class Play extends Phaser.Scene {
  create() {
    this.view = new MapView(this, "map.json");
    this.view.on("*", (/** @type {string} */ name) => document.querySelector("p")?.replaceChildren(name));
  }
}

export const game = new Phaser.Game({ scene: Play, backgroundColor: "#22272e", scale: { mode: Phaser.Scale.RESIZE } });

"""The target "phaser": its example, in Phaser and Chromium."""
import base64
import io

import loaders
from engines import needs_browser_and
from harness import wait_until
from PIL import Image

PROBE = """(async () => {
  const { game } = await import("./game.js");
  const frame = () => new Promise(done => game.events.once("postrender", done));
  while (!game.scene.scenes[0]?.view?.map) await frame();
  const { view } = game.scene.scenes[0], camera = view.scene.cameras.main;
  Object.assign(window, { game, view, events: [], trail: [], loads: 0, clicks: 0, still: false });
  const watch = map => {
    const update = map.update.bind(map), arrive = map.arrive.bind(map);
    map.update = () => still ? map.time = 0 : update(0.03);
    map.arrive = from => { trail.push(map.hero.place); arrive(from); };
    map.hero.speed = 30;
    window.map = map;
    loads++;
  };
  watch(view.map);
  view.on("load", watch).on("*", name => events.push(name));
  view.scene.input.on("pointerdown", () => clicks++);
  // Drawing without a graphics card is slow, so it is done only for pictures.
  game.loop.callback = game.headlessStep.bind(game);
  window.aim = async (x, y, zoom, grey) => {
    view.follow = !(still = true);
    camera.setZoom(zoom).centerOn(x, y).setBackgroundColor({ r: grey, g: grey, b: grey });
    const isLoading = () => [...view.textures.values()].includes(undefined) || [...map.chunks.values()].some(
      pieces => !pieces.length);
    do await frame(); while (isLoading());
    game.step(performance.now(), 0);
    still = false;
    return game.canvas.toDataURL();
  };
})()"""


@needs_browser_and("phaser")
class Phaser(loaders.PlayThrough):
    TARGET = "phaser"

    def start(self):
        self.browser = self.open_page("index.html", loaders.SIZE)
        self.browser.evaluate(PROBE)
        wait_until(lambda: self.ask("game.renderer.gl !== undefined", ""), "WebGL")

    def ask(self, javascript, lua):
        return self.browser.evaluate(javascript)

    def shoot(self, x, y, zoom=1, grey=0):
        url = self.browser.evaluate(f"aim({x}, {y}, {zoom}, {grey})")
        return Image.open(io.BytesIO(base64.b64decode(url.partition(",")[2]))).convert("RGB")

    def click(self, x, y):
        self.browser.click(x, y)

    def send_keys(self, kind, keys):
        codes = [{"Up": 38, "Right": 39}[key] for key in keys]
        self.browser.evaluate(f"for (const keyCode of {codes})"
                              f"  dispatchEvent(new KeyboardEvent('{kind}', {{ keyCode }}))")

    def hold(self, *keys):
        self.send_keys("keydown", keys)

    def release(self, *keys):
        self.send_keys("keyup", keys)

    def test_the_example_plays_the_sample_and_follows_each_export(self):
        self.play()

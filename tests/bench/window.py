"""Frame times of the real window on a virtual screen, as its canvas logs them."""
import os
import re
import time
from pathlib import Path
from statistics import median, quantiles

from harness import Desktop, Piena

MOVES = 120
IDLE_SECONDS = 2
FADE_SECONDS = 4  # GTK takes the scroll bars away a while after the last move
FRAME = re.compile(r"canvas (\d+) window (\d+)")


def cpu_ticks(app):
    fields = Path(f"/proc/{app.process.pid}/stat").read_text().rpartition(")")[2].split()
    return int(fields[11]) + int(fields[12])


def wait_for_rest(app):
    def is_resting():
        before = cpu_ticks(app)
        time.sleep(0.3)
        return cpu_ticks(app) == before

    app.wait_until(is_resting, "the editor to rest")


def pan(app, centre):
    """Drags to and fro with the middle button, 60 moves a second. Returns the frames' milliseconds."""
    wait_for_rest(app)
    app.move(centre)
    app.press("middle")
    start = len(app.log)
    moves = [("mousemove_relative", "--", 16 * way, 8 * way, "sleep", 1 / 60)
             for way in (1 if (step + 20) // 40 % 2 else -1 for step in range(MOVES))]
    app.desktop.run("xdotool", *(word for move in moves for word in move))
    app.release("middle")
    return [[int(number) / 1000 for number in column] for column in zip(*FRAME.findall(app.log[start:]))]


def measure(app, renderer):
    app.desktop.run("wmctrl", "-i", "-r", app.window, "-b", "add,fullscreen")
    app.wait_for_map()
    centre, size = app.position(app.canvas), app.box(app.canvas)[2:]
    for zoom, action in (("fit", "zoom-fit"), ("100 %", "zoom-normal")):
        app.action(action)
        canvas, whole = pan(app, centre)
        yield [renderer, f"{size[0]}×{size[1]}", zoom, f"{median(canvas):.1f} ms", f"{median(whole):.1f} ms",
               f"{quantiles(whole, n=100, method='inclusive')[-1]:.1f} ms"]


def measure_idling(app):
    time.sleep(FADE_SECONDS)
    wait_for_rest(app)
    before = cpu_ticks(app)
    time.sleep(IDLE_SECONDS)
    return (cpu_ticks(app) - before) * 1000 / os.sysconf("SC_CLK_TCK")


def frames(shop):
    lines, idle = [], 0
    with Desktop(screen=(1920, 1080)) as desktop:
        del desktop.env["GSK_RENDERER"]
        for renderer, env in (("Cairo", {"GSK_RENDERER": "cairo"}), ("default", {})):
            with Piena(shop.map("world"), env={"G_MESSAGES_DEBUG": "Piena-frames", **env},
                       desktop=desktop) as app:
                lines += measure(app, renderer)
                idle = max(idle, measure_idling(app))
    shop.record("An idle window with the world", f"{idle:.0f} ms of CPU time in {IDLE_SECONDS} s",
                "none", idle == 0)
    shop.tables.append((["GSK renderer", "Canvas", "Zoom", "Piena's part", "Whole frame", "99th percentile"],
                        lines))

"""The benchmark's jobs and their targets."""
from statistics import median

import maps
from harness import BUILD
from running import REPEATS

CROWD_REPEATS = 5
RULES_REPEATS = 7


def race(ours, theirs):
    return f"{theirs.seconds / ours.seconds:.1f}× faster ({ours} against {theirs})"


def percent(zoom):
    return f"{zoom * 100:.3g} %"


def village_to_png(shop):
    village, our_file, their_file = shop.map("village"), shop.folder / "a.png", shop.folder / "b.png"
    ours = shop.cli("render", village, our_file)
    theirs = shop.median("tmxrasterizer", village, their_file)
    size = our_file.stat().st_size / their_file.stat().st_size
    shop.record("Village to a full-size PNG", f"{race(ours, theirs)}; the file {size:.2f}× as large",
                "5× faster than `tmxrasterizer`, half its memory, the file at most 1.25× as large",
                ours.seconds * 5 <= theirs.seconds and ours.megabytes * 2 <= theirs.megabytes
                and size <= 1.25)


def world_to_png(shop):
    world, picture, scale = shop.map("world"), shop.folder / "a.png", f"--scale={1 / 64}"
    ours = shop.cli("render", world, picture, scale)
    theirs = shop.median("tmxrasterizer", scale, world, picture)
    shop.record("World at 1/64 to PNG, loading included", race(ours, theirs),
                "5× faster than `tmxrasterizer`", ours.seconds * 5 <= theirs.seconds)


def files(shop):
    world = shop.map("world")
    theirs = shop.median("tiled", "--export-map", "tmx", world, shop.folder / "b.tmx")
    ours = shop.cli("convert", world, shop.folder / "a.tmx")
    shop.record("World, TMX to TMX", race(ours, theirs),
                "3× faster than `tiled --export-map`, in less memory",
                ours.seconds * 3 <= theirs.seconds and ours.megabytes < theirs.megabytes)
    ours = shop.cli("convert", shop.map("world", ".piena"), shop.folder / "a.piena")
    shop.record("World, open and save as `.piena`", race(ours, theirs), "2× faster than Tiled's TMX to TMX",
                ours.seconds * 2 <= theirs.seconds)


def worst(lines, key):
    return max(line[key] / line["copy"] for line in lines)


def pan(shop, path, subject, megabytes=None):
    runs = [shop.program("editor", "pan", path) for _ in range(REPEATS)]
    lines = [sorted(zoom, key=lambda line: line["median"] / line["copy"])[REPEATS // 2]
             for zoom in zip(*(run.lines for run in runs))]
    middle, tail = worst(lines, "median"), worst(lines, "p99")
    memory = max(run.megabytes for run in runs)
    shop.record(f"A panning frame on {subject}, at the worst zoom from fit to 400 %",
                f"median {middle:.1f}×, 99th percentile {tail:.1f}× the copy; {memory:.0f} MB",
                "2× and 8×" + (f", under {megabytes} MB" if megabytes else ""),
                middle <= 2 and tail <= 8 and (not megabytes or memory < megabytes))
    return lines


def painting(shop):
    pan(shop, maps.generate_painting(shop.folder), "a 16,000 × 12,000 painting with 500 masks", 700)


def pans(shop):
    lines = pan(shop, shop.map("world"), "the world")
    shop.tables.append((["Zoom", "Screen copy", "Panning frame", "99th percentile", "Frames partly coarse"], [
        [percent(line["zoom"]), *(f"{line[key]:.2f} ms" for key in ("copy", "median", "p99")),
         f"{line['coarse']:.0%}"] for line in lines]))


def jumps(shop):
    lines = shop.program("editor", "jump", shop.map("world")).lines
    jump, step = worst(lines, "jump"), worst(lines, "step")
    shop.record("The first picture of an uncached view, at the worst zoom",
                f"a jump {jump:.1f}×, a zoom step {step:.1f}× the copy", "8×", max(jump, step) <= 8)
    shop.tables.append((["Zoom", "Screen copy", "Jump", "Zoom step", "Jump, until sharp"], [
        [percent(line["zoom"]), *(f"{line[key]:.2f} ms" for key in ("copy", "jump", "step", "sharp"))]
        for line in lines]))


def edits(shop):
    runs = {name: [] for name in ("village", "world")}
    for _ in range(REPEATS):
        for name, found in runs.items():
            found.append(shop.program("editor", "edit", shop.map(name)).lines)
    for index, job in enumerate(("A brush dab", "Moving an object")):
        times = {(name, key): median(run[index][key] for run in found)
                 for name, found in runs.items() for key in ("edit", "undo")}
        edit, undo = (times["world", key] / times["village", key] for key in ("edit", "undo"))
        shop.record(f"{job}, and its undo, to the finished frame",
                    f"{edit:.2f}× and {undo:.2f}× ({times['world', 'edit']:.2f} ms and "
                    f"{times['world', 'undo']:.2f} ms)",
                    "on the world within 1.5× of the village", max(edit, undo) <= 1.5)


def rules(shop):
    plain = shop.map("town", ".piena")
    runs = {plain: [], maps.add_rules(plain): []}
    for _ in range(RULES_REPEATS):
        for path, found in runs.items():
            found.append(shop.program("editor", "dabs", path).lines[0])
    without, ruled = ({key: median(run[key] for run in found) for key in found[0]} for found in runs.values())
    dab, opening = (ruled[key] / without[key] for key in ("dab", "open"))
    shop.record(f"50 rules on the town, which put down {ruled['things'] - without['things']:,} things, "
                "in processor time",
                f"a dab {dab:.1f}× ({ruled['dab']:.2f} ms), opening {opening:.1f}× ({ruled['open']:.0f} ms)",
                "within 4× and 2× of the town without them", dab <= 4 and opening <= 2)


def fill(shop):
    line = shop.program("editor", "fill", shop.map("world")).lines[0]
    shop.record("Fill a whole 2048² layer, and undo it, to the finished frame",
                f"{line['fill']:.1f} ms and {line['undo']:.1f} ms; opening takes {line['open']:.0f} ms",
                "each under a tenth of opening the world",
                max(line["fill"], line["undo"]) * 10 < line["open"])


def scaling(shop):
    for suffix in (".piena", ".tmx"):
        runs = {name: [] for name in ("tenth", "world")}
        for _ in range(REPEATS):
            for name, found in runs.items():
                run = shop.program("editor", "files", shop.map(name, suffix), shop.folder / f"a{suffix}")
                found.append({**run.lines[0], "memory": run.megabytes})
        ratios = {key: median(run[key] for run in runs["world"]) / median(run[key] for run in runs["tenth"])
                  for key in ("open", "save", "check", "memory")}
        shop.record(f"Ten times the cells and objects, `{suffix}`",
                    ", ".join(f"{key} {ratio:.1f}×" for key, ratio in ratios.items()), "at most 12×",
                    max(ratios.values()) <= 12)


def cairo(shop):
    head = ["Zoom", "Compositor fills a screen", "Cairo fills it", "Cairo strokes its grid",
            "Cairo shows its tiles", "The same, recorded first"]
    shop.tables.append((head, [
        [percent(line["zoom"]),
         *(f"{line[key]:.1f} ms" for key in ("compositor", "cairo", "grid", "tiles", "recorded"))]
        for line in shop.program("cairo", shop.map("world")).lines]))


def crowd(shop):
    runs = [line for _ in range(CROWD_REPEATS) for line in shop.program("crowd").lines]
    for name, job, target in (("crowd", "A frame of play, 10,000 characters", "6× and 8×"),
                              ("crowd-on-hills", "The same on hills", None),
                              ("crowd-all-in-view", "The same with all in view", None)):
        lines = [line for line in runs if line["case"] == name]
        middle = {key: median(line[key] for line in lines) for key in lines[0] if key != "case"}
        tails = [line["p99_ratio"] for line in lines]
        shop.record(f"{job} ({middle['in_view']:,} showing)",
                    f"median {middle['median_ratio']:.1f}×, "
                    f"99th percentile {middle['p99_ratio']:.1f}× the copy "
                    f"({middle['median_ms']:.1f} ms and {middle['p99_ms']:.1f} ms; "
                    f"from {min(tails):.1f}× to {max(tails):.1f}× between runs)",
                    target, target and middle["median_ratio"] <= 6 and middle["p99_ratio"] <= 8)


def wide_png(shop):
    run = shop.run(BUILD / "src/cli/piena-cli", "render", shop.map("town"), shop.folder / "a.png",
                   "--region=-15000,7500,30000,1000", "--scale=2")
    shop.record("A strip of the town, 60,000 × 2,000 pixels, to PNG", str(run), "under 300 MB",
                run.megabytes < 300)

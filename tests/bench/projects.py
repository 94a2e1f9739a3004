"""A project of many small maps: how soon it is listed, indexed and searched."""
import json
import random
import shutil
import time
from statistics import median

from harness import ROOT, Piena
from running import REPEATS

MAPS, SIDE, OBJECTS = 500, 64, 100
WORDS = "old north hidden iron mossy royal wolf ember 古井 лес".split()
QUERIES = ["e", "chest", "mssywlf", "royal chest area 3", "古", "map-499"]


def map_path(number):
    return f"area-{number // 50}/map-{number}.piena"


def make_map(dice, number):
    def place():
        return [dice.randrange(SIDE), dice.randrange(SIDE)]

    objects = [{"class": "spawn", "name": "gate", "at": place()}]
    objects += [{"class": "teleport", "at": place(), "properties": {
        "map": {"type": "file", "value": "../" + map_path(other % MAPS)}, "target": "gate"}}
        for other in (number - 1, number + 1, 0)]
    objects += [{"class": "Chest", "name": f"{' '.join(dice.sample(WORDS, 2))} {index}", "at": place()}
                for index in range(OBJECTS - len(objects))]
    rows = [[0, na, " ".join(f"a{dice.randrange(6)}" for _ in range(SIDE))] for na in range(SIDE)]
    return {"format": "piena-map", "version": 2, "grid": {"cell": [64, 32], "size": [SIDE, SIDE]},
            "palettes": [{"key": "a", "source": "../art/starter.piena-palette"}],
            "layers": [{"id": 1, "type": "tiles", "name": "Ground", "rows": rows},
                       {"id": 2, "type": "objects", "name": "Things",
                        "objects": [{"id": index, **each} for index, each in enumerate(objects, 1)]}]}


def generate(folder):
    (folder / "art").mkdir(parents=True)
    for path in (ROOT / "data/starter").iterdir():
        if path.suffix in (".png", ".piena-palette"):
            shutil.copy(path, folder / "art")
    dice = random.Random(1)
    for number in range(MAPS):
        path = folder / map_path(number)
        path.parent.mkdir(exist_ok=True)
        path.write_text(json.dumps(make_map(dice, number)))
    project = folder / "game.piena-project"
    project.write_text(json.dumps({"format": "piena-project", "version": 2, "classes": [
        {"name": "Chest", "fields": [{"name": "gold", "type": "int"}]}]}))
    return project


def time_window(project):
    """From asking a running editor for the project until its first map is in the list."""
    with Piena() as app:
        start = time.perf_counter()
        app.action("open-file", project.as_uri())
        app.find("map-0", "list item")
        return time.perf_counter() - start


def project(shop):
    path = generate(shop.folder / "project")
    runs = [shop.program("project", path, *QUERIES) for _ in range(REPEATS)]
    middle = {key: median(run.lines[0][key] for run in runs) for key in runs[0].lines[0]}
    window = median(time_window(path) for _ in range(REPEATS))
    shop.record(f"A project of {middle['maps']} maps of {SIDE}² shows its list",
                f"{window:.2f} s in the window; listing takes {middle['list']:.0f} ms", "1 s", window <= 1)
    shop.record("Reading and checking all its maps, in the background",
                f"{middle['index'] / 1000:.1f} s, {runs[0].megabytes:.0f} MB", None, None)
    shop.record(f"Searching its {middle['objects']:,} objects, for the slowest query",
                f"{middle['search']:.1f} ms", "100 ms", middle["search"] <= 100)

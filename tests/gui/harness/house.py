"""A house of two storeys and a cellar, in flat colours by which a test can tell what shows."""
import json

from PIL import Image, ImageDraw

STOREY = 4
GRASS, BOARDS, CARPET, FLAGS = (60, 140, 60), (190, 150, 90), (150, 60, 160), (110, 110, 120)
ROOF, WALL, SHUT, STAIRS = (200, 50, 40), (230, 225, 200), (90, 50, 20), (240, 180, 40)
ANCHOR = (96, 96)
SQUARE = [(0, 0), (1, 0), (1, 1), (0, 1)]
EDGES = {"ne": SQUARE[:2], "se": SQUARE[1:3], "sw": SQUARE[2:], "nw": [SQUARE[3], SQUARE[0]]}
DOOR, GATE, LEVER, CHEST = 10, 11, 12, 13


def upright(start, end, height=STOREY):
    return [(*start, 0), (*end, 0), (*end, height), (*start, height)]


def draw_elements(folder):
    """Writes a picture for each element, and returns the elements by name."""
    elements = {}

    def add(name, colour, corners, **members):
        picture = Image.new("RGBA", (192, 160))
        points = [(ANCHOR[0] + 32 * (pie - na), ANCHOR[1] + 16 * (pie + na - z)) for pie, na, z in corners]
        ImageDraw.Draw(picture).polygon(points, colour)
        picture.save(folder / f"{name}.png")
        elements[name] = {"id": len(elements), "name": name, "image": f"{name}.png", "anchor": ANCHOR,
                          **members}

    flat = [(*corner, 0) for corner in SQUARE]
    for name, colour in {"grass": GRASS, "boards": BOARDS, "carpet": CARPET, "flags": FLAGS}.items():
        add(name, colour, flat, height=0)
    add("roof", ROOF, flat, height=0.25, passable=False)
    for edge, ends in EDGES.items():
        add(edge, WALL, upright(*ends), height=STOREY, passable=False, edges=[edge])
    add("ajar", SHUT, upright((1, 0), (1, 0.1)), height=STOREY, edges=["se"])
    add("door", SHUT, upright(*EDGES["se"]), height=STOREY, passable=False, edges=["se"],
        open=elements["ajar"]["id"], **{"class": "door"})
    add("stairs", STAIRS, [(0, 0, STOREY), (1, 0, STOREY), (1, 2, 0), (0, 2, 0)], footprint=[1, 2],
        height=STOREY, slope=[STOREY, STOREY, 0, 0])
    add("box", (40, 80, 220), upright((0.2, 0.8), (0.8, 0.2), 1), height=1, passable=False)
    add("lever", (0, 200, 200), upright((0.3, 0.7), (0.7, 0.3), 1), height=1, passable=False,
        **{"class": "lever"})
    return elements


def write_house(folder):
    """Writes house.piena and returns its path. The house covers the cells from (2, 2) to (7, 7), with its
    door at (7, 4). Stairs lead up from (2, 5) and down from (4, 2). Upstairs, a chest stands behind the gate
    at (5, 6), whose lever is in the cellar."""
    elements = draw_elements(folder)
    cells = [(pie, na) for pie in range(2, 8) for na in range(2, 8)]

    def key(name):
        return f"a{elements[name]['id']}"

    def thing(element, pie, na, **members):
        return {"element": key(element), "at": [pie, na], **members}

    def walls(*left_out):
        places = [place for i in range(2, 8)
                  for place in (("ne", i, 2), ("se", 7, i), ("sw", i, 7), ("nw", 2, i))]
        return [thing(*place) for place in places if place not in left_out]

    def storey(name, level, rows, things):
        return [{"type": "tiles", "name": f"{name} floor", "level": level, "rows": rows},
                {"type": "objects", "name": name, "level": level, "sort": "depth", "objects": things}]

    def rows(name, where, hole=()):
        return [[pie, na, key(name)] for pie, na in where if (pie, na) not in hole]

    outside = [(pie, na) for pie in range(12) for na in range(12) if (pie, na) not in cells]
    layers = [
        *storey("Cellar", -STOREY, rows("flags", cells), [
            *walls(), thing("stairs", 4, 3),
            thing("lever", 6, 5, id=LEVER, properties={"opens": {"type": "object", "value": GATE}})]),
        *storey("Ground", 0, rows("grass", outside) + rows("boards", cells, [(4, 3), (4, 4)]), [
            *walls(("se", 7, 4)), thing("door", 7, 4, id=DOOR), thing("stairs", 2, 3),
            {"class": "spawn", "at": [10.5, 4.5]}]),
        *storey("Upstairs", STOREY, rows("carpet", cells, [(2, 3), (2, 4)]), [
            *walls(), *(thing("se", 5, na) for na in range(2, 8) if na != 6),
            thing("door", 5, 6, id=GATE, name="gate"),
            thing("box", 7, 3, id=CHEST, name="chest", events={"click": "loot"})]),
        *storey("Roof", 2 * STOREY, rows("roof", cells), []),
    ]
    things = [each for layer in layers for each in layer.get("objects", [])]
    for number, each in enumerate(layers + things, 100):
        each.setdefault("id", number)
    path = folder / "house.piena"
    path.write_text(json.dumps({
        "format": "piena-map", "version": 2, "step_height": 0.5,
        "grid": {"cell": [64, 32], "rise": 16, "shape": "diamond", "size": [12, 12]},
        "palettes": [{"key": "a", "name": "House", "elements": list(elements.values())}], "layers": layers}))
    return path

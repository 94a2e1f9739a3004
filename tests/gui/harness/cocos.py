"""Cocos 2.5D maps for tests, made from the formulas of docs/cocos.md and with none of Piena's code."""
import json
import math
import random

from PIL import Image

DIAMONDS, RECTANGLES, HEXAGONS = range(3)


def centre(data, column, row):
    """The pixel in the middle of a node, from the bottom left."""
    w, h = data["nodeWidth"], data["nodeHeight"]
    return [(w * (column + (1 + row % 2) / 2), h * (row + 1) / 2), (w * (column + 0.5), h * (row + 0.5)),
            (w * (2 + 3 * column) / 4, h * (row + (1 + column % 2) / 2))][data["type"]]


def position_centre(data, position):
    """The pixel at which the game puts a birthplace or a teleport."""
    if data["type"] != DIAMONDS:
        return centre(data, *position)
    u, k = position[0], position[1] - (math.ceil(data["mapWidth"] / data["nodeWidth"]) - 1)
    return (u + 1 - k) * data["nodeWidth"] / 2, (u + 1 + k) * data["nodeHeight"] / 2


def position(data, column, row):
    if data["type"] != DIAMONDS:
        return [column, row]
    u = column + (row + 1) // 2
    return [u, row - u + math.ceil(data["mapWidth"] / data["nodeWidth"]) - 1]


def grid_size(lattice, size, node):
    across, down = size[0] / node[0], size[1] / node[1]
    if lattice == HEXAGONS:
        return math.ceil((across - 0.25) / 1.5) * 2, math.ceil(down - 0.5)
    return math.ceil(across), math.ceil(down) * (2 if lattice == DIAMONDS else 1)


def painting(size, seed=1):
    """Soft blots of colour, so that no two parts are alike and neighbours join smoothly."""
    blots = Image.frombytes("RGB", (9, 7), random.Random(seed).randbytes(9 * 7 * 3))
    return blots.resize(size, Image.BICUBIC)


def write_slices(folder, picture, side=256, name="{row}_{column}.jpg", first=1, from_bottom=True,
                 from_right=False):
    folder.mkdir(parents=True)
    width, height = picture.size
    columns = math.ceil(width / side)
    for row in range(math.ceil(height / side)):
        for column in range(columns):
            xs = column * side, min((column + 1) * side, width)
            ys = row * side, min((row + 1) * side, height)
            left, right = sorted(width - x if from_right else x for x in xs)
            top, bottom = sorted(height - y if from_bottom else y for y in ys)
            picture.crop((left, top, right, bottom)).save(folder / name.format(
                row=row + first, column=column + first, index=row * columns + column + first), quality=95)


def make_data(name, lattice, size, node, values=(0, 0, 0, 1, 1, 2, 3), seed=1):
    """Random values within a blocked border. The nodes (2, 2) and (3, 4) are walkable."""
    chance = random.Random(seed)
    columns, rows = grid_size(lattice, size, node)
    grid = [[chance.choice(values) if 0 < column < columns - 1 and 0 < row < rows - 1 else 1
             for column in range(columns)] for row in range(rows)]
    grid[2][2] = grid[4][3] = 0
    data = {"name": name, "bgName": name, "type": lattice, "mapWidth": size[0], "mapHeight": size[1],
            "nodeWidth": node[0], "nodeHeight": node[1], "heroScale": 0.7, "transportData": [],
            "roadDataArr": grid, "mapItem": []}
    return {**data, "birthPlace": position(data, 2, 2)}


def write_map(folder, data, seed=1):
    """Writes the data file and the slices, and returns the first."""
    write_slices(folder / data["bgName"] / "slices", painting((data["mapWidth"], data["mapHeight"]), seed))
    path = folder / f"{data['name']}.json"
    path.write_text(json.dumps(data, ensure_ascii=False), encoding="utf-8")
    return path


def picture_sizes(folder):
    sizes = {}
    for path in folder.iterdir():
        with Image.open(path) as picture:
            sizes[path.name] = picture.size
    return sizes

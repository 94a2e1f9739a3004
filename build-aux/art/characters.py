"""People, posed and photographed in eight directions."""

from dataclasses import dataclass

import numpy as np
from PIL import Image

from .camera import photograph
from .materials import plain, straw
from .model import Model, turn

# Clockwise on screen, starting with the one that faces along Pie.
DIRECTIONS = ("se", "s", "sw", "w", "nw", "n", "ne", "e")
WALK_FRAMES = 8
FRAME = (40, 60)
# The feet are in the middle of the cell, 16 pixels below the anchor.
ANCHOR = (20, 32)


@dataclass(frozen=True)
class Outfit:
    shirt: str
    legs: str
    hair: str
    skin: str
    hat: bool = False
    skirt: bool = False
    pack: bool = False


def _head(model: Model, outfit: Outfit) -> None:
    hair = plain(outfit.hair, 0.2)
    model.ball((0.3, 0, 32), (4.5, 4.5, 5.2), plain(outfit.skin, 0))
    model.ball((-1, 0, 33.8), (4.6, 4.9, 4.9), hair)
    for side in (-1, 1):
        model.ball((4.2, side * 1.8, 32.2), (0.6, 0.6, 1), plain("#2c2026"))
    if outfit.hat:
        model.lathe((-1, 0, 36.5), [(6.6, 0), (3.8, 1.2), (3.2, 4), (0, 4.8)], straw("#ecca70"))
    if outfit.skirt:
        model.ball((-4, 0, 29.5), (2.4, 3.4, 5), hair)


def _body(model: Model, outfit: Outfit, phase: float | None) -> None:
    """Faces along Pie. `phase` is the angle in the walk cycle, or None to stand."""
    shirt, legs, skin = plain(outfit.shirt), plain(outfit.legs), plain(outfit.skin, 0)
    leather = plain("#5a3c28")
    swing, lift = (0, 0) if phase is None else (np.sin(phase), np.cos(phase))
    for side in (-1, 1):
        raised = max(0, side * lift)
        foot = np.array([side * swing * 5.2, side * 2, 1.6 + raised * 2.4])
        knee = np.array([side * swing * 3 + raised * 2, side * 2, 7.5 + raised])
        model.limb((0, side * 1.9, 15), knee, (2.1, 1.8), legs)
        model.limb(knee, foot, (1.8, 1.6), leather)
        model.ball(foot + (0.9, 0, 0), (2.6, 1.7, 1.6), leather)
    with model.placed((0, 0, -abs(swing) * 1.1)):
        model.lathe((0, 0, 0), [(4.5, 13), (3.7, 17), (4.1, 23), (3.4, 26), (0, 27.5)], shirt)
        model.lathe((0, 0, 0), [(4.1, 16), (4.1, 17.8)], plain("#f6eedc") if outfit.skirt else leather)
        if outfit.skirt:
            model.lathe((0, 0, 0), [(6.2, 5.5), (5.4, 12), (4, 16.4)], legs)
        if outfit.pack:
            model.ball((-4.4, 0, 21), (2.6, 3.4, 4.4), plain("#b0804a"))
            model.lathe((0, 0, 0), [(3.4, 25), (3.9, 26.4), (2, 28)], plain("#e0483c"))
        for side in (-1, 1):
            elbow = (-side * swing * 2.4, side * 5.3, 19.5)
            hand = (0.8 - side * swing * 4.6, side * 5.4, 15.5 + abs(swing))
            model.limb((0, side * 4.2, 24.5), elbow, (1.8, 1.5), shirt)
            model.limb(elbow, hand, (1.3, 1.4), skin)
        _head(model, outfit)


def sheet(outfit: Outfit) -> Image.Image:
    """One row for each direction: the standing frame, then the walk cycle."""
    width, height = FRAME
    result = Image.new("RGBA", (width * (WALK_FRAMES + 1), height * len(DIRECTIONS)))
    for column in range(WALK_FRAMES + 1):
        pose = Model(0)
        _body(pose, outfit, 2 * np.pi * column / WALK_FRAMES if column else None)
        for row in range(len(DIRECTIONS)):
            model = Model(0)
            with model.placed((16, 16, 0), turn(row * np.pi / 4)):
                for part in zip(pose.points, pose.normals, pose.colours):
                    model.add(*part)
            picture = photograph(model, (1, 1), sun_shadow=False)
            left, top = picture.anchor[0] - ANCHOR[0], picture.anchor[1] - ANCHOR[1]
            result.paste(picture.image.crop((left, top, left + width, top + height)),
                         (column * width, row * height))
    return result

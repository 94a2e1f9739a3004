"""Photographs a model: a supersampled depth buffer with one sun, sky light and soft shadows."""

from dataclasses import dataclass

import numpy as np
from PIL import Image

from .arrays import Array, blur, ramp, stack, unit
from .model import CELL, LEVEL, Model

SAMPLES = 3
# The sun stands to the upper left of the screen.
SUN = unit((-0.14, 0.7, 0.9))
SUN_COLOUR = np.array([0.58, 0.52, 0.38])
SKY_COLOUR = np.array([0.68, 0.69, 0.75])
SHADOW_COLOUR = np.array([0.05, 0.11, 0.16])
# Below one half, so that a shadow never counts as part of the outline.
SHADOW_ALPHA = 0.4
SHADOW_REACH = 15
VOXEL = 2


@dataclass(frozen=True)
class Picture:
    image: Image.Image
    anchor: tuple[int, int]
    height: int


def _frontmost(pixels: Array, depth: Array, shape: tuple[int, int]) -> Array:
    """The index of the point with the greatest depth in each pixel, or -1."""
    order = np.argsort(depth, kind="stable")
    buffer = np.full(shape, -1)
    buffer[pixels[order, 0], pixels[order, 1]] = order
    return buffer


class _Light:
    """How much of the sun and of the sky reaches any place near a model."""

    def __init__(self, points: Array) -> None:
        side = unit(np.cross(SUN, (0, 0, 1)))
        self.basis = np.array([side * 2, np.cross(SUN, side) * 2, SUN]).T
        seen = points @ self.basis
        self.corner = seen[:, :2].min(0) - 2
        pixels = (seen[:, :2] - self.corner).astype(int)
        rows, columns = pixels.max(0) + 3
        nearest = _frontmost(pixels, seen[:, 2], (rows, columns))
        self.depth = np.where(nearest < 0, -np.inf, seen[nearest, 2])

        self.origin = points.min(0) - 12 * VOXEL
        voxels = ((points - self.origin) / VOXEL).astype(int)
        solid = np.zeros(voxels.max(0) + 12, np.float32)
        solid[tuple(voxels.T)] = 1
        self.density = blur(blur(solid, 1), 1)

    def sun(self, places: Array, softness: float) -> Array:
        seen = places @ self.basis
        lit = np.zeros(len(places))
        taps = 12
        for tap in range(taps):
            offset = softness * 2 * np.sqrt((tap + 0.5) / taps) * np.array([np.cos(tap * 2.4),
                                                                            np.sin(tap * 2.4)])
            pixels = np.clip(seen[:, :2] + offset - self.corner, 0, np.array(self.depth.shape) - 1)
            lit += self.depth[tuple(pixels.astype(int).T)] < seen[:, 2] + 1
        return lit / taps

    def crowding(self, places: Array) -> Array:
        """The share of the space around each place that is filled, from 0 to 1."""
        position = np.clip((places - self.origin) / VOXEL - 0.5, 0, np.array(self.density.shape) - 2)
        low = position.astype(int)
        total = np.zeros(len(places))
        for step in np.ndindex(2, 2, 2):
            total += self.density[tuple((low + step).T)] * np.prod(1 - np.abs(position - low - step), 1)
        return total


def _ground_shadow(light: _Light, x: Array, y: Array, footprint: tuple[int, int], sun: bool) -> Array:
    places = stack(y + x / 2, y - x / 2, 0).reshape(-1, 3)
    cast = 1 - light.sun(places, 1.8) if sun else ramp(9, 4, np.linalg.norm(places - (17, 15, 0), axis=1))
    contact = np.minimum(light.crowding(places + (0, 0, 1)) * 4, 1)
    outside = np.maximum(np.maximum(-places[:, :2], places[:, :2] - np.array(footprint) * CELL), 0)
    fade = ramp(SHADOW_REACH, SHADOW_REACH * 0.3, np.linalg.norm(outside, axis=1))
    return blur((np.maximum(cast * 0.9, contact) * fade).reshape(x.shape), 1) * SHADOW_ALPHA


def _lit_colours(light: _Light, points: Array, normals: Array, colours: Array) -> Array:
    sun = np.clip(normals @ SUN * 0.92 + 0.08, 0, 1) * light.sun(points + normals * 0.9, 0.8)
    sky = np.clip(1.1 - 1.05 * light.crowding(points + normals * 4.5), 0.5, 1) * (0.96 + 0.08 * normals[:, 2])
    sky *= 0.86 + 0.14 * ramp(0, 9, points[:, 2] + 9 * normals[:, 2])
    lit = colours * (sun[:, None] * SUN_COLOUR + sky[:, None] * SKY_COLOUR)
    # A colour above 1 marks a surface that glows.
    return np.where(colours.max(1, keepdims=True) > 1.5, colours / 2, lit)


def _reduce(samples: Array) -> Array:
    rows, columns = samples.shape[0] // SAMPLES, samples.shape[1] // SAMPLES
    return np.asarray(samples.reshape(rows, SAMPLES, columns, SAMPLES, -1).mean((1, 3)))


@dataclass(frozen=True)
class _Exposure:
    """The lit samples of a model, and where each pixel lies from the footprint's top vertex."""
    samples: Array
    x: Array
    y: Array
    light: _Light
    levels: int


def _expose(model: Model, lowest: float, rim: bool) -> _Exposure:
    above = np.concatenate(model.points)[:, 2] >= lowest
    points, normals, colours = (np.concatenate(part)[above]
                                for part in (model.points, model.normals, model.colours))
    screen = stack((points[:, 0] + points[:, 1]) / 2 - points[:, 2], points[:, 0] - points[:, 1])
    margin = np.array([SHADOW_REACH + 2, SHADOW_REACH * 2])
    top, left = corner = np.floor(screen.min(0)).astype(int) - margin
    rows, columns = np.ceil(screen.max(0)).astype(int) + margin - corner
    nearest = _frontmost(((screen - corner) * SAMPLES).astype(int), points.sum(1),
                         (rows * SAMPLES, columns * SAMPLES))
    covered = nearest >= 0
    shown = nearest[covered]
    light = _Light(points)

    samples = np.zeros(covered.shape + (4,))
    samples[covered, :3] = _lit_colours(light, points[shown], normals[shown], colours[shown])
    if rim:
        # A slightly darker rim keeps the shape readable on any ground.
        samples[..., :3] *= (0.55 + 0.45 * blur(covered * 1.0, 2))[..., None]
    samples[covered, 3] = 1
    y, x = np.mgrid[top:top + rows, left:left + columns] + 0.5
    return _Exposure(samples, x, y, light, max(1, round(float(points[:, 2].max()) / LEVEL)))


def _develop(exposure: _Exposure, shadow: Array) -> Picture:
    body = _reduce(exposure.samples)
    shadow = shadow[..., None] * (1 - body[..., 3:])
    alpha = body[..., 3:] + np.where(shadow > 0.015, shadow, 0)
    colour = (body[..., :3] + SHADOW_COLOUR * (alpha - body[..., 3:])) / np.maximum(alpha, 1e-6)
    image = to_image(np.concatenate([colour, alpha], -1))
    box = image.getbbox()
    assert box is not None
    anchor = int(0.5 - exposure.x[0, 0] - box[0]), int(0.5 - exposure.y[0, 0] - box[1])
    return Picture(image.crop(box), anchor, exposure.levels)


def photograph(model: Model, footprint: tuple[int, int], sun_shadow: bool = True) -> Picture:
    """Draws the model with its shadow, cropped to what shows. Without `sun_shadow` it gets a round one."""
    exposure = _expose(model, 0, rim=True)
    return _develop(exposure, _ground_shadow(exposure.light, exposure.x, exposure.y, footprint, sun_shadow))


def photograph_indoors(model: Model, footprint: tuple[int, int]) -> Picture:
    """Keeps the shadow within the footprint, so that it falls neither through a wall nor off a floor."""
    exposure = _expose(model, 0, rim=True)
    place = stack(exposure.y + exposure.x / 2, exposure.y - exposure.x / 2)
    inside = np.minimum(place, np.array(footprint) * CELL - place).min(-1)
    shadow = _ground_shadow(exposure.light, exposure.x, exposure.y, footprint, True)
    return _develop(exposure, shadow * ramp(0, 5, inside))


def photograph_joining(model: Model, footprint: tuple[int, int]) -> Picture:
    """Draws a piece that joins others: without the rim and the shadow, which would show at each joint."""
    exposure = _expose(model, -np.inf, rim=False)
    return _develop(exposure, exposure.x * 0)


def to_image(channels: Array) -> Image.Image:
    return Image.fromarray(np.rint(np.clip(channels, 0, 1) * 255).astype(np.uint8), "RGBA")

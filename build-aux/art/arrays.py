"""Array helpers: colours, vectors, blurring and repeatable noise."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Vector = Sequence[float] | Array

_TABLE = np.random.RandomState(1).rand(256, 256)


def rgb(code: str) -> Array:
    """Turns "#rrggbb" into three channels from 0 to 1."""
    return np.array(list(bytes.fromhex(code[1:]))) / 255


def unit(vectors: Vector) -> Array:
    array = np.asarray(vectors, float)
    return np.asarray(array / np.maximum(np.linalg.norm(array, axis=-1, keepdims=True), 1e-9))


def stack(*parts: Array | float) -> Array:
    """Joins coordinates into vectors along a new last axis."""
    return np.stack(np.broadcast_arrays(*parts), -1)


def ramp(low: float, high: float, value: Array) -> Array:
    """Rises smoothly from 0 at `low` to 1 at `high`."""
    t = np.clip((value - low) / (high - low), 0, 1)
    return np.asarray(t * t * (3 - 2 * t))


def mix(first: Array, second: Array, amount: Array) -> Array:
    """Blends two colours or pictures; `amount` has no channel axis."""
    return np.asarray(first + (second - first) * np.clip(amount * 1.0, 0, 1)[..., None])


def shade(colour: Array, factor: Array) -> Array:
    return np.asarray(colour * factor[..., None])


def blur(values: Array, radius: int) -> Array:
    """Box blur along every axis, wrapping at the borders."""
    for axis in range(values.ndim):
        total = np.zeros_like(values)
        for shift in range(-radius, radius + 1):
            total += np.roll(values, shift, axis)
        values = total / (2 * radius + 1)
    return values


def speckle(u: Array, v: Array, seed: int = 0) -> Array:
    """One random number from 0 to 1 for each unit square."""
    return np.asarray(_TABLE[(np.floor(u).astype(int) + seed * 37) & 255,
                             (np.floor(v).astype(int) + seed * 91) & 255])


def noise(u: Array, v: Array, seed: int = 0, period: int = 256) -> Array:
    """Smooth noise from 0 to 1, with features one unit wide. It repeats along u after `period` units."""
    s, t = ramp(0, 1, u % 1), ramp(0, 1, v % 1)
    left, right = np.floor(u) % period, (np.floor(u) + 1) % period
    near = speckle(left, v, seed) * (1 - s) + speckle(right, v, seed) * s
    far = speckle(left, v + 1, seed) * (1 - s) + speckle(right, v + 1, seed) * s
    return np.asarray(near * (1 - t) + far * t)

"""Output folders and the little maths that all the generators use."""

from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[np.float64]

DATA = Path(__file__).resolve().parent.parent / "data"


def output(relative: str) -> Path:
    """A path under `data/` whose folder exists."""
    path = DATA / relative
    path.parent.mkdir(parents=True, exist_ok=True)
    return path


def array(values: ArrayLike) -> Array:
    return np.array(values, dtype=np.float64)


def vec(*values: float) -> Array:
    return array(values)


def unit(vectors: Array) -> Array:
    return array(vectors / np.linalg.norm(vectors, axis=-1, keepdims=True))


def ease(t: float) -> float:
    """Smoothstep, clamped to 0..1."""
    t = min(max(t, 0.0), 1.0)
    return t * t * (3 - 2 * t)


def wave(phase: float) -> float:
    """A sine whose period is 1."""
    return float(np.sin(2 * np.pi * phase))


def middle_joint(start: Array, end: Array, a: float, b: float, pole: Array) -> Array:
    """Two-bone IK in 2D or 3D: the knee or elbow, bent towards `pole`."""
    along = unit(end - start)
    reach = min(max(float(np.linalg.norm(end - start)), abs(a - b) + 1e-4), a + b - 1e-4)
    x = (a * a - b * b + reach * reach) / (2 * reach)
    across = unit(pole - along * (pole @ along))
    return array(start + along * x + across * np.sqrt(a * a - x * x))

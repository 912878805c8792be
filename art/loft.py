"""A skinned mesh built from lofted tubes, each face coloured by a palette swatch."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from common import Array, array, unit
from palette import Colour

Weights = dict[str, float]


@dataclass(frozen=True)
class Ring:
    """One cross-section. Its colour runs to the next ring; a zero size closes the tube."""

    centre: ArrayLike
    width: float
    depth: float
    colour: Colour
    weights: Weights


@dataclass
class Mesh:
    positions: list[Array] = field(default_factory=list)
    normals: list[Array] = field(default_factory=list)
    colours: list[Colour] = field(default_factory=list)
    weights: list[Weights] = field(default_factory=list)
    triangles: list[list[int]] = field(default_factory=list)

    def tube(
        self,
        rings: Sequence[Ring],
        sides: int = 8,
        across: ArrayLike = (1, 0, 0),
        axis: ArrayLike | None = None,
        roundness: float = 1.0,
    ) -> None:
        """Skin `rings`, whose width lies along `across`.

        They face along `axis`, or follow the path without one. A `roundness` below 1 makes
        them boxy.
        """
        centres = array([array(ring.centre) for ring in rings])
        path = np.gradient(centres, axis=0) if axis is None else np.tile(axis, (len(rings), 1))
        angles = np.arange(sides) * 2 * np.pi / sides
        circle = np.column_stack([np.cos(angles), np.sin(angles)]).round(12)
        circle = np.sign(circle) * np.abs(circle) ** roundness
        grid = np.zeros((len(rings), sides, 3))
        for i, (ring, along) in enumerate(zip(rings, unit(array(path)))):
            u = unit(array(across) - along * (array(across) @ along))
            grid[i] = centres[i] + circle @ array([u * ring.width, np.cross(along, u) * ring.depth])

        faces: list[tuple[list[tuple[int, int]], Colour]] = []
        normals = np.zeros_like(grid)
        for i, ring in enumerate(rings[:-1]):
            for j in range(sides):
                k = (j + 1) % sides
                quad = [(i, j), (i, k), (i + 1, k), (i + 1, j)]
                a, b, c, d = (grid[corner] for corner in quad)
                for corner in quad:
                    normals[corner] += unit(np.cross(c - a, d - b))
                if ring.width:
                    faces.append((quad[:3], ring.colour))
                if rings[i + 1].width:
                    faces.append(([quad[0], *quad[2:]], ring.colour))
        for i, ring in enumerate(rings):
            if not ring.width:
                normals[i] = normals[i].sum(axis=0)

        # A vertex between two colours is doubled, which keeps the border crisp.
        index: dict[tuple[int, int, Colour], int] = {}
        for corners, colour in faces:
            for i, j in corners:
                if (i, j, colour) not in index:
                    index[i, j, colour] = len(self.positions)
                    self.positions.append(grid[i, j])
                    self.normals.append(unit(normals[i, j]))
                    self.colours.append(colour)
                    self.weights.append(rings[i].weights)
            self.triangles.append([index[i, j, colour] for i, j in corners])

    def ball(
        self,
        centre: ArrayLike,
        radii: tuple[float, float, float],
        colour: Colour,
        bone: str,
        sides: int = 8,
        bands: int = 4,
        axis: ArrayLike = (0, 1, 0),
        roundness: float = 1.0,
    ) -> None:
        """An ellipsoid; `radii` are across, along `axis`, and deep."""
        rings = []
        for angle in np.linspace(-np.pi / 2, np.pi / 2, bands + 1):
            size = round(float(np.cos(angle)), 9) ** roundness
            height = np.sign(angle) * abs(np.sin(angle)) ** roundness * radii[1]
            at = array(centre) + unit(array(axis)) * height
            rings.append(Ring(at, radii[0] * size, radii[2] * size, colour, {bone: 1}))
        self.tube(rings, sides, axis=axis, roundness=roundness)

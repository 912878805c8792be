"""Flat vector drawing: supersampled shapes, saved with colour bled under the transparency."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image, ImageChops, ImageDraw

from common import Array, array, output, vec
from palette import INK, Colour

OVERSAMPLE = 4


def turn(points: ArrayLike, degrees: float) -> Array:
    """Rotate from +X towards +Y."""
    c, s = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    return array(points) @ array([[c, s], [-s, c]])


def oval(x: float, y: float, rx: float, ry: float, roundness: float = 1.0) -> Array:
    """An ellipse, which tends to a box as `roundness` tends to 0."""
    angles = np.linspace(0, 2 * np.pi, 64, endpoint=False)
    circle = np.column_stack([np.cos(angles), np.sin(angles)])
    return array(np.sign(circle) * np.abs(circle) ** roundness * (rx, ry) + (x, y))


def box(left: float, top: float, right: float, bottom: float) -> Array:
    return array([(left, top), (right, top), (right, bottom), (left, bottom)])


def smooth(points: ArrayLike, closed: bool = True, cut: float = 0.25) -> Array:
    """Round a polygon or path by cutting corners. A repeated point stays sharp."""
    path = array(points)
    for share in (cut, 0.25, 0.25):
        a, b = (path, np.roll(path, -1, axis=0)) if closed else (path[:-1], path[1:])
        inner = np.stack([a + (b - a) * share, b + (a - b) * share], axis=1).reshape(-1, 2)
        path = inner if closed else np.vstack([path[0], inner, path[-1]])
    return path


class Canvas:
    """Coordinates start as pixels, Y down; `at` changes them."""

    def __init__(self, width: int, height: int, fill: Colour | None = None) -> None:
        size = (width * OVERSAMPLE, height * OVERSAMPLE)
        self._image = Image.new("RGBA", size, fill or (0, 0, 0, 0))
        self._basis = array(np.eye(2) * OVERSAMPLE)
        self._origin = vec(-0.5, -0.5)

    @contextmanager
    def at(
        self, origin: ArrayLike, degrees: float = 0, scale: tuple[float, float] = (1, 1)
    ) -> Iterator[None]:
        saved = self._basis, self._origin
        self._origin = self._origin + array(origin) @ self._basis
        self._basis = turn(np.diag(scale), degrees) @ self._basis
        yield
        self._basis, self._origin = saved

    @contextmanager
    def inside(self, shape: ArrayLike) -> Iterator[None]:
        """Clip what is drawn to a polygon."""
        below, self._image = self._image, Image.new("RGBA", self._image.size)
        yield
        mask = Image.new("L", below.size)
        ImageDraw.Draw(mask).polygon(self._pixels(shape), 255)
        self._image.putalpha(ImageChops.multiply(mask, self._image.getchannel("A")))
        self._image = Image.alpha_composite(below, self._image)

    def _pixels(self, points: ArrayLike) -> list[tuple[float, float]]:
        # Whole numbers, so a shape and its copy one tile away rasterise alike.
        return [(x, y) for x, y in np.floor(array(points) @ self._basis + self._origin + 0.5)]

    def line(self, points: ArrayLike, width: float, colour: Colour, outline: float = 0) -> None:
        """A stroke with round ends and joints."""
        if outline:
            self.line(points, width + 2 * outline, INK)
        radius = width * float(np.sqrt(abs(np.linalg.det(self._basis)))) / 2
        draw, pixels = ImageDraw.Draw(self._image), self._pixels(points)
        for a, b in zip(array(pixels), array(pixels[1:])):
            if span := np.hypot(*(b - a)):
                side = (b - a)[::-1] * (1, -1) * radius / span
                corners = np.rint([a + side, b + side, b - side, a - side])
                draw.polygon(corners.ravel().tolist(), colour)
        r = round(radius)
        for x, y in pixels:
            draw.ellipse((x - r, y - r, x + r, y + r), colour)

    def shape(self, points: ArrayLike, colour: Colour, outline: float = 0) -> None:
        self.union([array(points)], colour, outline)

    def union(self, shapes: Sequence[Array], colour: Colour, outline: float = 0) -> None:
        """Polygons that share one outline."""
        for shape in shapes if outline else ():
            self.line(np.vstack([shape, shape[0]]), 2 * outline, INK)
        for shape in shapes:
            ImageDraw.Draw(self._image).polygon(self._pixels(shape), colour)

    def image(self) -> Image.Image:
        return self._image.reduce(OVERSAMPLE)


def bleed(image: Image.Image) -> Image.Image:
    """Give every transparent pixel a nearby colour, so filtering and mipmaps add no fringe."""
    pixels = array(np.asarray(image.convert("RGBA")))
    known = pixels[..., 3] > 0
    pixels[~known] = 0
    pixels, known = np.pad(pixels, [(1,), (1,), (0,)]), np.pad(known, 1)
    steps = ((-1, 0), (1, 0), (0, -1), (0, 1))
    while True:
        beside = known[:-2, 1:-1] | known[2:, 1:-1] | known[1:-1, :-2] | known[1:-1, 2:]
        y, x = np.argwhere(beside & ~known[1:-1, 1:-1]).T + 1
        if not len(y):
            return Image.fromarray(pixels[1:-1, 1:-1].round().astype(np.uint8))
        total = np.sum([pixels[y + dy, x + dx, :3] for dy, dx in steps], axis=0)
        count = np.sum([known[y + dy, x + dx] for dy, dx in steps], axis=0)
        pixels[y, x, :3], known[y, x] = total / count[:, None], True


def sheet(rows: Sequence[Sequence[Image.Image]]) -> Image.Image:
    """Equal cells in a grid, each bled alone so that it takes no colour from its neighbours."""
    strips = [np.hstack([np.asarray(bleed(cell)) for cell in row]) for row in rows]
    return Image.fromarray(np.vstack(strips))


def with_palette(image: Image.Image) -> Image.Image:
    """The nearest picture of 256 colours, by k-means. A sheet of flat colours is then a third of the size."""
    packed = np.asarray(image).view(np.uint32)[..., 0]
    distinct, places, counts = np.unique(packed, return_inverse=True, return_counts=True)
    colours = distinct.view(np.uint8).reshape(-1, 4).astype(np.int64)
    # An error in a faint pixel shows less than one in a solid pixel.
    weights = counts * (colours[:, 3] + 8)
    palette = colours[[weights.argmax()]]
    errors = ((colours - palette[0]) ** 2).sum(axis=1)
    while len(palette) < 256:
        palette = np.vstack([palette, colours[(errors * weights).argmax()]])
        errors = np.minimum(errors, ((colours - palette[-1]) ** 2).sum(axis=1))
    is_extreme = np.isin(palette[:, 3], (0, 255))
    for _ in range(6):
        nearest = ((palette**2).sum(axis=1) - 2 * colours @ palette.T).argmin(axis=1)
        totals = np.stack([np.bincount(nearest, weights * part, 256) for part in colours.T], axis=1)
        means = (totals / np.maximum(np.bincount(nearest, weights, 256), 1)[:, None]).round().astype(np.int64)
        # What is clear or solid must stay so.
        means[is_extreme, 3] = palette[is_extreme, 3]
        palette = means
    indexed = Image.fromarray(nearest[places].reshape(packed.shape).astype(np.uint8))
    indexed.putpalette(palette.astype(np.uint8).tobytes(), "RGBA")
    return indexed


def save(image: Image.Image, name: str) -> None:
    image.save(output(f"sprites/{name}.png"), optimize=True)

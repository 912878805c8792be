"""Clouds, peaks and fades, shared by the parallax layers and the skybox."""

import numpy as np
from PIL import Image

from canvas import Canvas, box, oval
from common import Array, array
from palette import Colour, mix


def gradient(where: Array, stops: dict[float, Colour]) -> Array:
    """The colour at each value of `where`."""
    channels = array(list(stops.values())).T
    return np.stack([np.interp(where, list(stops), channel) for channel in channels], axis=-1)


def to_image(pixels: Array) -> Image.Image:
    return Image.fromarray(pixels.round().astype(np.uint8))


def fade(image: Image.Image, top: float, bottom: float, colour: Colour, most: float) -> Image.Image:
    """Blend towards `colour` down the image, like mist in a valley."""
    pixels = array(np.asarray(image))
    t = np.clip((np.arange(image.height) - top) / (bottom - top), 0, 1)[:, None, None]
    pixels[..., :3] += (array(colour) - pixels[..., :3]) * t * t * (3 - 2 * t) * most
    return to_image(pixels)


def cloud(c: Canvas, x: float, y: float, size: float, light: Colour, dark: Colour) -> None:
    """A flat-bottomed cloud. A negative size mirrors it."""
    with c.at((x, y), 0, (size, abs(size))), c.inside(box(-110, -70, 110, 0)):
        for drop, colour in ((0, dark), (-6, light)):
            with c.inside(box(-110, -70, 110, drop)):
                for cx, cy, r in ((-46, -12, 22), (-10, -24, 33), (28, -14, 26), (58, -6, 18)):
                    c.shape(oval(cx, cy, r * 1.1, r), colour)
                c.line([(-78, -7), (84, -7)], 14, colour)


def peak(
    c: Canvas, x: float, top: float, base: float, width: float, rock: Colour, snow: Colour
) -> None:
    """A mountain lit from the left, `width` to each side. Its shape follows from its size."""
    a, b, d = np.random.RandomState(int(width + top)).uniform(-0.045, 0.045, 3)
    outline = [(-1, 1), (-0.56, 0.6 + a), (-0.42 + b, 0.38), (-0.28, 0.31 + d), (0, 0),
               (0.17, 0.17 + a), (0.27 + d, 0.23), (0.52, 0.57 + b), (0.66, 0.64), (1, 1)]  # fmt: skip
    cap = [(-1, 0), (-0.4, 0.33), (-0.2, 0.29 + a), (-0.15, 0.37), (-0.05, 0.27 + b), (0.05, 0.38),
           (0.14, 0.28 + d), (0.25, 0.36), (0.32, 0.27), (1, 0)]  # fmt: skip
    shadow = [(0, 0), (-0.03, 0.15), (0.07 + a, 0.3), (0.0 + b, 0.5), (0.2, 0.74), (0.14, 1),
              (1, 1), (1, 0)]  # fmt: skip
    with c.at((x, top), 0, (width, base - top)), c.inside(outline):
        c.shape(outline, rock)
        c.shape(cap, snow)
        with c.inside(shadow):
            red, green, blue = rock
            dark = (red - 15, green - 14, blue - 8)
            c.shape(outline, dark)
            c.shape(cap, mix(snow, dark, 0.35))

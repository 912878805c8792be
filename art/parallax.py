"""Writes the four backdrop layers of the 2D levels. All tile horizontally."""

from collections.abc import Callable

import numpy as np
from PIL import Image

from canvas import Canvas, bleed, box, save
from common import Array, array
from palette import CREAM, HAZE, MIST, MOSS, PINE, SKY, Colour, mix, tint
from scenery import cloud, fade, gradient, peak, to_image

WIDTH, HEIGHT = 1024, 512
# Everything is drawn again one width to each side, so what leaves one edge enters the other.
WRAPS = (-WIDTH, 0, WIDTH)


def sky() -> Image.Image:
    rows = np.tile(np.linspace(0, 1, HEIGHT)[:, None], WIDTH)
    stops = {0: mix(SKY, (120, 186, 230), 0.55), 0.35: SKY, 0.68: HAZE, 1: CREAM}
    c = Canvas(WIDTH, HEIGHT)
    for x, y, size in ((150, 118, 1), (400, 196, -0.55), (620, 92, -0.8), (880, 172, 0.7)):
        cloud(c, x, y, size, tint(SKY, 0.85), tint(SKY, 0.55))
    return Image.alpha_composite(to_image(gradient(rows, stops)).convert("RGBA"), c.image())


def mountains() -> Image.Image:
    ranges = (
        (mix(mix(MIST, SKY, 0.5), HAZE, 0.5), tint(HAZE, 0.6),
         ((20, 190, 270), (340, 170, 280), (590, 205, 240), (830, 180, 260))),
        (mix(MIST, SKY, 0.4), tint(CREAM, 0.6),
         ((470, 215, 250), (180, 120, 340), (930, 235, 230), (705, 145, 320))),
    )  # fmt: skip
    c = Canvas(WIDTH, HEIGHT)
    c.shape(box(-1, 440, WIDTH + 1, HEIGHT), HAZE)
    for rock, snow, peaks in ranges:
        for x, top, width in peaks:
            for wrap in WRAPS:
                if -width < x + wrap < WIDTH + width:
                    peak(c, x + wrap, top, 470, width, rock, snow)
    return fade(c.image(), 260, 465, HAZE, 1)


def _ridge(level: float, height: float, shift: float) -> Callable[[Array], Array]:
    def y(x: Array) -> Array:
        angle = 2 * np.pi * x / WIDTH + shift
        swell = np.sin(2 * angle) + 0.5 * np.sin(3 * angle + shift) + 0.16 * np.sin(7 * angle)
        return array(level + height * swell)

    return y


def _pine(c: Canvas, x: float, y: float, height: float, colour: Colour) -> None:
    with c.at((x, y), 0, (height, height)):
        c.shape(box(-0.025, -0.2, 0.025, 0.1), colour)
        for top, foot, half in ((-1, -0.66, 0.13), (-0.82, -0.39, 0.2), (-0.6, -0.1, 0.27)):
            c.shape([(0, top), (half, foot), (0, foot + 0.02), (-half, foot)], colour)
            c.shape([(0, top), (0, foot + 0.02), (-half, foot)], mix(colour, CREAM, 0.08))


def _woods(
    c: Canvas, ridge: Callable[[Array], Array], colour: Colour, trees: int, height: float
) -> None:
    random = np.random.RandomState(trees)
    xs = ((np.arange(trees) + random.uniform(-0.6, 0.6, trees)) * WIDTH / trees).round()
    for x, y, size in zip(xs, ridge(xs), random.uniform(0.55, 1, trees)):
        for wrap in WRAPS:
            _pine(c, x + wrap, y + 2, height * size, colour)
    xs = array(np.arange(-4, WIDTH + 5, 4))
    c.shape([*zip(xs, ridge(xs)), (WIDTH + 4, HEIGHT), (-4, HEIGHT)], colour)


def hills() -> Image.Image:
    c = Canvas(WIDTH, HEIGHT)
    _woods(c, _ridge(338, 24, 0.6), mix(mix(MOSS, MIST, 0.45), HAZE, 0.52), 23, 22)
    _woods(c, _ridge(385, 22, 2.5), mix(MOSS, HAZE, 0.52), 14, 36)
    return fade(c.image(), 380, HEIGHT, HAZE, 0.35)


def pines() -> Image.Image:
    c = Canvas(WIDTH, HEIGHT)
    green = mix(PINE, MOSS, 0.2)
    _woods(c, _ridge(448, 9, 1.2), mix(green, HAZE, 0.56), 25, 105)
    _woods(c, _ridge(476, 8, 3.4), mix(green, HAZE, 0.43), 13, 165)
    return c.image()


if __name__ == "__main__":
    for layer in (sky, mountains, hills, pines):
        save(bleed(layer()), layer.__name__)

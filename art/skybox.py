"""Writes six cube faces that join whichever way each is turned, flipped or ordered."""

import numpy as np
from PIL import Image

from canvas import Canvas, save
from common import Array, array
from palette import CREAM, HAZE, MIST, SKY, mix, tint
from scenery import cloud, fade, gradient, peak, to_image

SIZE = 512
HORIZON = SIZE // 2
# By the sine of the elevation.
STOPS = {0: HAZE, 0.08: HAZE, 0.36: SKY, 1: mix(SKY, (96, 168, 224), 0.8)}
FAR = mix(mix(MIST, SKY, 0.5), HAZE, 0.4)
NEAR = mix(MIST, SKY, 0.35)
SNOW = tint(CREAM, 0.6)

# Per side: peaks as (x, top, width) and clouds as (x, y, size). All stay off the edges.
SIDES = {
    "front": ([(140, 212, 85), (385, 204, 95), (262, 176, 135)], [(130, 140, 0.6), (385, 98, -0.5)]),
    "back": ([(275, 210, 90), (160, 186, 120), (380, 198, 105)], [(320, 135, 0.7), (110, 84, 0.4)]),
    "left": ([(125, 204, 95), (235, 214, 80), (345, 182, 130)], [(180, 116, -0.7), (420, 150, 0.35)]),
    "right": ([(395, 214, 85), (290, 196, 100), (170, 190, 115)], [(370, 122, 0.6), (120, 150, -0.4)]),
}  # fmt: skip


def _plane() -> tuple[Array, Array]:
    """Each pixel's height on its face, and its distance from the cube's centre."""
    u, v = np.meshgrid(np.linspace(-1, 1, SIZE), np.linspace(1, -1, SIZE))
    return array(v), array(np.sqrt(1 + u * u + v * v))


def _side(name: str) -> Image.Image:
    peaks, clouds = SIDES[name]
    c = Canvas(SIZE, SIZE)
    for x, y, size in clouds:
        cloud(c, x, y, size, tint(SKY, 0.85), tint(SKY, 0.55))
    for x, top, width in ((85, 216, 75), (205, 208, 90), (320, 212, 90), (430, 218, 72)):
        peak(c, x, top, HORIZON + 20, width, FAR, tint(HAZE, 0.6))
    # One peak stands on each corner: the same half of it, mirrored, ends every side.
    for x, facing in ((0, 1), (SIZE, -1)):
        with c.at((x, 0), 0, (facing, 1)):
            peak(c, 0, 200, HORIZON + 20, 110, FAR, SNOW)
    for x, top, width in peaks:
        peak(c, x, top, HORIZON + 20, width, NEAR, SNOW)
    height, distance = _plane()
    air = to_image(gradient(height / distance, STOPS)).convert("RGBA")
    land = fade(c.image(), HORIZON - 36, HORIZON + 14, HAZE, 1)
    pixels = np.array(Image.alpha_composite(air, land))
    pixels[:, -1] = pixels[:, 0]  # rasterising is not exactly symmetric
    return Image.fromarray(pixels)


def main() -> None:
    for name in SIDES:
        save(_side(name), f"sky_{name}")
    save(to_image(gradient(1 / _plane()[1], STOPS)).convert("RGBA"), "sky_top")
    save(Image.new("RGBA", (SIZE, SIZE), HAZE), "sky_bottom")


if __name__ == "__main__":
    main()

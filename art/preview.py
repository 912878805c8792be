"""Renders clips of the exported hero as film strips: `preview.py OUT.png [CLIP...]`."""

import argparse

import numpy as np
from PIL import Image

from common import DATA, array, unit, vec
from glb_reader import Model
from palette import HAZE
from rig import euler

FRAMES = 8


def render(model: Model, clip: str, phase: float, yaw: float, size: int) -> Image.Image:
    """An orthographic view 2 m across that follows Root."""
    time = phase * model.seconds(clip)
    positions, normals = model.posed(clip, time)
    view = euler(vec(6, 0, 0)) @ euler(vec(0, yaw, 0))
    points = (positions - model.skinning(clip, time)[0, :3, 3] - vec(0, 0.9, 0)) @ view.T
    screen = (points[:, :2] * vec(1, -1) + 1) * size
    light = np.clip(normals @ view.T @ unit(vec(-0.4, 0.6, 0.7)), 0, 1)
    colours = model.colours() * (0.58 + 0.45 * light[:, None])
    pixels = np.full((size * 2, size * 2, 3), array(HAZE))
    depth = np.full((size * 2, size * 2), -np.inf)
    for triangle in model.triangles:
        corners = np.column_stack([screen[triangle], np.ones(3)])
        if np.linalg.det(corners) > -1e-6:  # culled as in the engine, so bad winding shows
            continue
        left, top = np.clip(screen[triangle].min(axis=0), 0, size * 2).astype(int)
        right, bottom = np.clip(screen[triangle].max(axis=0) + 1, 0, size * 2).astype(int)
        y, x = np.mgrid[top:bottom, left:right]
        shares = np.stack([x + 0.5, y + 0.5, np.ones_like(x)], axis=-1) @ np.linalg.inv(corners)
        z = shares @ points[triangle, 2]
        seen = (shares >= 0).all(axis=-1) & (z > depth[y, x])
        depth[y[seen], x[seen]] = z[seen]
        pixels[y[seen], x[seen]] = shares[seen] @ colours[triangle]
    return Image.fromarray(pixels.clip(0, 255).astype(np.uint8)).reduce(2)


def main() -> None:
    model = Model(DATA / "models/hero.glb")
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out")
    parser.add_argument("clips", nargs="*", default=list(model.clips))
    parser.add_argument("--yaw", type=float, default=60, help="0 is the front, 90 the side")
    parser.add_argument("--size", type=int, default=180, help="pixels a frame")
    args = parser.parse_args()
    if unknown := set(args.clips) - set(model.clips):
        parser.error(f"no clip named {min(unknown)}; choose from {', '.join(model.clips)}")
    sheet = Image.new("RGB", (FRAMES * args.size, len(args.clips) * args.size))
    for row, clip in enumerate(args.clips):
        for column in range(FRAMES):
            frame = render(model, clip, column / (FRAMES - 1), args.yaw, args.size)
            sheet.paste(frame, (column * args.size, row * args.size))
    sheet.save(args.out)


if __name__ == "__main__":
    main()

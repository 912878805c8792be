"""Writes the hero's mesh, skin, palette and clips to `data/models/hero.glb`."""

import io
import json
import struct
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image

import hero_mesh
from common import array, output, unit
from hero_clips import CLIPS
from hero_move_clips import MOVE_CLIPS
from hero_parkour_clips import PARKOUR_CLIPS, PARTIAL
from hero_rig import HERO
from loft import Mesh

Json = dict[str, Any]

# State machines hold clips by their place in this order, so add new ones at the end only.
ALL_CLIPS = CLIPS | MOVE_CLIPS | PARKOUR_CLIPS

FPS = 60
SWATCH = 4  # pixels: one whole block, so texture compression cannot mix two colours
GRID = 8
VERTICES, INDICES = 34962, 34963
NEAREST = 9728
COMPONENTS = {"<f4": 5126, "<u2": 5123}
SHAPES = {1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4", 16: "MAT4"}


class Buffer:
    """The binary chunk, with the views and accessors that describe it."""

    def __init__(self) -> None:
        self.data = bytearray()
        self.views: list[Json] = []
        self.accessors: list[Json] = []
        self._known: dict[tuple[bytes, int, str], int] = {}

    def view(self, data: bytes, target: int | None = None) -> int:
        view = {"buffer": 0, "byteOffset": len(self.data), "byteLength": len(data)}
        self.views.append(view | ({"target": target} if target else {}))
        self.data += data + bytes(-len(data) % 4)
        return len(self.views) - 1

    def accessor(self, values: ArrayLike, target: int | None = None, kind: str = "<f4") -> int:
        # Rounding hides last-bit differences between maths libraries; adding 0 clears -0.
        rows = (array(values).round(7) + 0.0).astype(kind)
        rows = rows.reshape(len(rows), -1)
        key = (rows.tobytes(), rows.shape[1], kind)
        if key not in self._known:
            self._known[key] = len(self.accessors)
            self.accessors.append({
                "bufferView": self.view(rows.tobytes(), target),
                "componentType": COMPONENTS[kind],
                "count": len(rows),
                "type": SHAPES[rows.shape[1]],
                "min": rows.min(axis=0).tolist(),
                "max": rows.max(axis=0).tolist(),
            })  # fmt: skip
        return self._known[key]


def _primitive(buffer: Buffer, mesh: Mesh) -> tuple[Json, bytes]:
    """The mesh, and the palette PNG that its UVs point into."""
    colours = sorted(set(mesh.colours))
    swatches = Image.new("RGB", (GRID, GRID))
    for i, colour in enumerate(colours):
        swatches.putpixel((i % GRID, i // GRID), colour)
    png = io.BytesIO()
    swatches.resize((GRID * SWATCH,) * 2, Image.Resampling.NEAREST).save(png, "PNG")
    uvs = (array([divmod(colours.index(c), GRID)[::-1] for c in mesh.colours]) + 0.5) / GRID

    # Without a normal map, any direction along the surface is a valid tangent.
    normals = array(mesh.normals)
    tangents = unit(np.cross(np.eye(3)[np.abs(normals).argmin(axis=1)], normals))
    joints, weights = np.zeros((2, len(normals), 4))
    for vertex, influences in enumerate(mesh.weights):
        for slot, (bone, weight) in enumerate(influences.items()):
            joints[vertex, slot], weights[vertex, slot] = HERO.names.index(bone), weight
    attributes = {
        "POSITION": buffer.accessor(mesh.positions, VERTICES),
        "NORMAL": buffer.accessor(normals, VERTICES),
        "TANGENT": buffer.accessor(np.column_stack([tangents, np.ones(len(normals))]), VERTICES),
        "TEXCOORD_0": buffer.accessor(uvs, VERTICES),
        "JOINTS_0": buffer.accessor(joints, VERTICES, "<u2"),
        "WEIGHTS_0": buffer.accessor(weights, VERTICES),
    }
    indices = buffer.accessor(np.ravel(mesh.triangles), INDICES, "<u2")
    return {"attributes": attributes, "indices": indices, "material": 0}, png.getvalue()


def _animation(buffer: Buffer, name: str) -> Json:
    seconds, pose_at = ALL_CLIPS[name]
    phases = np.linspace(0, 1, round(seconds * FPS) + 1)
    frames = [HERO.solve(pose_at(float(phase))) for phase in phases]
    times = buffer.accessor(phases * seconds)
    samplers: list[Json] = []
    channels: list[Json] = []
    for node, bone in enumerate(HERO.names):
        if bone not in PARTIAL.get(name, HERO.names):
            continue
        for part, path in enumerate(("translation", "rotation")):
            values = buffer.accessor([frame[bone][part] for frame in frames])
            channels.append({"sampler": len(samplers), "target": {"node": node, "path": path}})
            samplers.append({"input": times, "output": values, "interpolation": "LINEAR"})
    return {"name": name, "samplers": samplers, "channels": channels}


def _nodes() -> list[Json]:
    """The bones in rig order, then the mesh."""
    nodes: list[Json] = []
    for name in HERO.names:
        children = [i for i, child in enumerate(HERO.names) if HERO.parent[child] == name]
        node = {"name": name, "translation": HERO.offset(name).round(6).tolist()}
        nodes.append(node | ({"children": children} if children else {}))
    return [*nodes, {"name": "HeroMesh", "mesh": 0, "skin": 0}]


def main() -> None:
    buffer = Buffer()
    primitive, png = _primitive(buffer, hero_mesh.build())
    bones = len(HERO.names)
    unbind = np.tile(np.eye(4), (bones, 1, 1))
    unbind[:, 3, :3] = -array(list(HERO.rest.values()))  # glTF matrices are column-major
    surface = {"baseColorTexture": {"index": 0}, "metallicFactor": 0, "roughnessFactor": 0.9}
    document = {
        "asset": {"version": "2.0", "generator": "Surefoot art/hero_glb.py"},
        "scene": 0,
        "scenes": [{"name": "Hero", "nodes": [0, bones]}],
        "nodes": _nodes(),
        "meshes": [{"name": "HeroMesh", "primitives": [primitive]}],
        "skins": [{"joints": list(range(bones)), "inverseBindMatrices": buffer.accessor(unbind)}],
        "materials": [{"name": "Hero", "pbrMetallicRoughness": surface}],
        "textures": [{"source": 0, "sampler": 0}],
        "samplers": [{"magFilter": NEAREST, "minFilter": NEAREST}],
        "images": [{"name": "Palette", "mimeType": "image/png", "bufferView": buffer.view(png)}],
        "animations": [_animation(buffer, name) for name in ALL_CLIPS],
        "accessors": buffer.accessors,
        "bufferViews": buffer.views,
        "buffers": [{"byteLength": len(buffer.data)}],
    }
    text = json.dumps(document, separators=(",", ":")).encode()
    text += b" " * (-len(text) % 4)
    body = struct.pack("<I4s", len(text), b"JSON") + text
    body += struct.pack("<I4s", len(buffer.data), b"BIN\0") + buffer.data
    output("models/hero.glb").write_bytes(struct.pack("<4sII", b"glTF", 2, 12 + len(body)) + body)


if __name__ == "__main__":
    main()

"""Reads the exported hero back and poses it, sharing no code with the rig it checks."""

import io
import json
import struct
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from common import Array, array, unit

Tracks = dict[tuple[str, str], tuple[Array, Array]]


def _matrix(translation: Array, rotation: Array) -> Array:
    x, y, z, w = unit(rotation)
    cross = array([[0, -z, y], [z, 0, -x], [-y, x, 0]])
    matrix = np.eye(4)
    matrix[:3, :3] += 2 * w * cross + 2 * cross @ cross
    matrix[:3, 3] = translation
    return matrix


class Model:
    def __init__(self, path: Path) -> None:
        data = path.read_bytes()
        (size,) = struct.unpack_from("<I", data, 12)
        self.json: dict[str, Any] = json.loads(data[20 : 20 + size])
        self._binary = data[28 + size :]
        primitive = self.json["meshes"][0]["primitives"][0]
        self.vertices = {name: self._read(i) for name, i in primitive["attributes"].items()}
        self.triangles = self._read(primitive["indices"]).astype(int).reshape(-1, 3)
        self.bones = [self.json["nodes"][i]["name"] for i in self.json["skins"][0]["joints"]]
        # Clip name -> (bone, property) -> (times, values).
        self.clips: dict[str, Tracks] = {}
        for clip in self.json["animations"]:
            tracks = self.clips[clip["name"]] = {}
            for channel in clip["channels"]:
                sampler, target = clip["samplers"][channel["sampler"]], channel["target"]
                key = (self.json["nodes"][target["node"]]["name"], target["path"])
                tracks[key] = (self._read(sampler["input"])[:, 0], self._read(sampler["output"]))

    def _view(self, index: int) -> bytes:
        view = self.json["bufferViews"][index]
        return self._binary[view["byteOffset"] : view["byteOffset"] + view["byteLength"]]

    def _read(self, index: int) -> Array:
        accessor = self.json["accessors"][index]
        kind = {5126: "<f4", 5123: "<u2"}[accessor["componentType"]]
        values = np.frombuffer(self._view(accessor["bufferView"]), kind)
        return array(values).reshape(accessor["count"], -1)

    def seconds(self, clip: str) -> float:
        return float(self.clips[clip]["Root", "translation"][0][-1])

    def colours(self) -> Array:
        image = Image.open(io.BytesIO(self._view(self.json["images"][0]["bufferView"])))
        x, y = (self.vertices["TEXCOORD_0"] * image.size).astype(int).T
        return array(np.asarray(image)[y, x])

    def skinning(self, clip: str, time: float) -> Array:
        """Each bone's matrix from the bind pose to the pose at `time`."""

        def sample(bone: str, path: str) -> Array:
            times, values = self.clips[clip][bone, path]
            return array([np.interp(time, times, column) for column in values.T])

        world = [_matrix(sample(b, "translation"), sample(b, "rotation")) for b in self.bones]
        # The export lists parents before their children.
        for parent in range(len(world)):
            for child in self.json["nodes"][parent].get("children", []):
                world[child] = world[parent] @ world[child]
        unbind = self._read(self.json["skins"][0]["inverseBindMatrices"])
        return array(world) @ unbind.reshape(-1, 4, 4).transpose(0, 2, 1)

    def posed(self, clip: str, time: float) -> tuple[Array, Array]:
        """Skinned positions and normals."""
        bones = self.skinning(clip, time)[self.vertices["JOINTS_0"].astype(int)]
        blend = np.einsum("vj,vjab->vab", self.vertices["WEIGHTS_0"], bones)
        positions = np.einsum("vab,vb->va", blend[:, :3, :3], self.vertices["POSITION"])
        normals = np.einsum("vab,vb->va", blend[:, :3, :3], self.vertices["NORMAL"])
        return positions + blend[:, :3, 3], unit(normals)

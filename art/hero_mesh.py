"""The shape of the 3D hero, in metres, in the rig's rest pose."""

from common import unit, vec
from hero_rig import HERO
from loft import Mesh, Ring, Weights
from palette import (
    AMBER,
    BLUSH,
    CORAL,
    CREAM,
    GOLD,
    HORN,
    INK,
    LEATHER,
    PINE,
    SAND,
    SLATE,
    WHITE,
    shade,
    tint,
)  # fmt: skip
from rig import SIDES

UP = (0, 1, 0)
HEAD: Weights = {"Head": 1}
CHEST: Weights = {"Chest": 1}
HIPS: Weights = {"Hips": 1}
HEM = shade(CORAL, 0.25)


def _between(a: str, b: str, share: float = 0.5) -> Weights:
    return {a: 1 - share, b: share}


def _head(mesh: Mesh) -> None:
    mesh.ball((0, 1.405, 0), (0.245, 0.215, 0.22), CREAM, "Head", 16, 9, roundness=0.9)
    muzzle = [(0.10, 1.35, 0.155, 0.115), (0.22, 1.335, 0.125, 0.092), (0.285, 1.325, 0.098, 0.074),
              (0.315, 1.323, 0.06, 0.048), (0.325, 1.323, 0, 0)]  # fmt: skip
    mesh.tube([Ring((0, y, z), w, d, CREAM, HEAD) for z, y, w, d in muzzle], 12, axis=(0, 0, 1))
    mesh.ball((0, 1.362, 0.308), (0.04, 0.024, 0.024), INK, "Head")
    smile = [(-0.082, 1.32, 0.298), (-0.045, 1.296, 0.312), (0, 1.305, 0.324),
             (0.045, 1.296, 0.312), (0.082, 1.32, 0.298)]  # fmt: skip
    mesh.tube([Ring(at, 0.006, 0.006, INK, HEAD) for at in smile], 4, across=UP)
    beard = [(1.27, 0.22, 0.04), (1.22, 0.245, 0.042), (1.15, 0.265, 0)]
    mesh.tube([Ring((0, y, z), r, r, CREAM, HEAD) for y, z, r in beard], 6)
    for x, top in ((0, 1.69), (0.045, 1.655), (-0.045, 1.66)):
        tuft = [(x * 0.5, 1.56, 0.07, 0.05), (x, 1.62, 0.11, 0.036), (x * 1.5, top, 0.17, 0)]
        mesh.tube([Ring((a, y, z), r, r, CREAM, HEAD) for a, y, z, r in tuft], 5)
    for side, x in SIDES:
        gaze = unit(vec(x * 0.42, 0.18, 1))
        eye = vec(x * 0.112, 1.462, 0.192)
        mesh.ball(eye, (0.033, 0.016, 0.046), INK, "Head", 10, 4, gaze)
        mesh.ball(eye + gaze * 0.013 + vec(0.008, 0.017, 0), (0.011, 0.006, 0.012), WHITE, "Head",
                  6, 2, gaze)  # fmt: skip
        mesh.ball((x * 0.18, 1.378, 0.155), (0.042, 0.012, 0.027), BLUSH, "Head", 8, 2,
                  (x * 0.9, -0.05, 0.85))  # fmt: skip
        horn = [(0.095, 1.56, 0.02, 0.056), (0.108, 1.65, 0.005, 0.05), (0.122, 1.715, -0.035, 0.04),
                (0.138, 1.755, -0.095, 0.027), (0.155, 1.76, -0.185, 0)]  # fmt: skip
        mesh.tube([Ring((x * a, y, z), r, r, shade(HORN, 0.12 * (i % 2)), HEAD)
                   for i, (a, y, z, r) in enumerate(horn)])  # fmt: skip
        ear: Weights = {f"Ear{side}": 1}
        leaf = [(0.19, 1.48, 0.025), (0.27, 1.475, 0.058), (0.34, 1.45, 0.052), (0.41, 1.405, 0)]
        mesh.tube([Ring((x * a, y, -0.04), r, r * 0.5, CREAM, ear) for a, y, r in leaf], 8, UP)
        lining = [(0.235, 1.478, 0), (0.275, 1.473, 0.036), (0.335, 1.451, 0.031), (0.38, 1.424, 0)]
        mesh.tube([Ring((x * a, y, -0.021), r, r * 0.42, BLUSH, ear) for a, y, r in lining], 4, UP)


def _torso(mesh: Mesh) -> None:
    mesh.tube([
        Ring((0, 0.57, 0), 0, 0, SLATE, HIPS),
        Ring((0, 0.61, 0), 0.17, 0.125, SLATE, HIPS),
        Ring((0, 0.69, 0), 0.20, 0.15, HEM, HIPS),
        Ring((0, 0.685, 0), 0.222, 0.178, HEM, HIPS),
        Ring((0, 0.74, 0), 0.226, 0.184, CORAL, HIPS),
        Ring((0, 0.86, 0), 0.222, 0.19, CORAL, _between("Hips", "Chest")),
        Ring((0, 1.00, 0), 0.208, 0.175, CORAL, CHEST),
        Ring((0, 1.11, 0), 0.185, 0.142, CORAL, CHEST),
        Ring((0, 1.18, 0), 0.09, 0.08, CORAL, CHEST),
    ], 12, axis=UP)  # fmt: skip
    zipper = [(0.69, 0.179, HIPS), (0.74, 0.185, HIPS), (0.86, 0.191, _between("Hips", "Chest")),
              (1.00, 0.176, CHEST), (1.12, 0.14, CHEST)]  # fmt: skip
    mesh.tube([Ring((0, y, z), 0.013, 0.006, CREAM, w) for y, z, w in zipper], 4)
    tail = [(0.665, -0.12, 0.035), (0.66, -0.21, 0.05), (0.685, -0.265, 0.036), (0.735, -0.305, 0)]
    mesh.tube([Ring((0, y, z), r, r, CREAM, {"Tail": 1}) for y, z, r in tail], 6)


def _scarf(mesh: Mesh) -> None:
    collar = [(1.11, 0.13), (1.135, 0.175), (1.18, 0.188), (1.225, 0.17), (1.245, 0.12)]
    mesh.tube([Ring((0, y, 0), r, r * 0.95, GOLD, CHEST) for y, r in collar], 12, axis=UP)
    tip: Weights = {"ScarfTip": 1}
    mesh.tube([
        Ring(HERO.rest["Scarf"], 0.05, 0.03, GOLD, {"Scarf": 1}),
        Ring(HERO.rest["ScarfTip"], 0.062, 0.028, GOLD, _between("Scarf", "ScarfTip")),
        Ring((0.205, 1.21, -0.36), 0.06, 0.018, AMBER, tip),
        Ring((0.22, 1.21, -0.40), 0.062, 0.018, GOLD, tip),
        Ring((0.235, 1.21, -0.44), 0.064, 0.016, GOLD, tip),
        Ring((0.237, 1.21, -0.445), 0, 0, GOLD, tip),
    ], 6, (0.8, -0.6, 0))  # fmt: skip


def _backpack(mesh: Mesh) -> None:
    mesh.ball((0, 0.96, -0.22), (0.155, 0.165, 0.10), PINE, "Chest", 12, 6, roundness=0.5)
    mesh.ball((0, 1.07, -0.228), (0.165, 0.068, 0.108), tint(PINE, 0.14), "Chest", 12, 4,
              roundness=0.5)  # fmt: skip
    mesh.ball((0, 1.0, -0.328), (0.024, 0.06, 0.012), LEATHER, "Chest", 4, 4, roundness=0.4)
    mesh.ball((0, 0.985, -0.336), (0.034, 0.024, 0.012), GOLD, "Chest", 8, 3, roundness=0.4)
    roll = [(-0.19, 0, HORN), (-0.195, 0.04, SAND), (-0.18, 0.064, SAND), (-0.11, 0.062, LEATHER),
            (-0.08, 0.062, SAND), (0.08, 0.062, LEATHER), (0.11, 0.062, SAND), (0.18, 0.064, SAND),
            (0.195, 0.04, HORN), (0.19, 0, HORN)]  # fmt: skip
    mesh.tube([Ring((x, 0.81, -0.265), r, r, c, CHEST) for x, r, c in roll], 8, UP, (1, 0, 0))
    for _, x in SIDES:
        strap = [(0.13, 1.14, 0.07), (0.125, 1.09, 0.118), (0.125, 1.0, 0.142), (0.16, 0.91, 0.128),
                 (0.215, 0.87, 0.03)]  # fmt: skip
        mesh.tube([Ring((x * a, y, z), 0.026, 0.012, PINE, CHEST) for a, y, z in strap], 4,
                  (x, 0, -0.7))  # fmt: skip


def _arm(mesh: Mesh, side: str, x: float) -> None:
    upper, fore, hand = (f"{bone}{side}" for bone in ("UpperArm", "Forearm", "Hand"))
    down = unit(HERO.rest[hand] - HERO.rest[upper])
    sections = [
        (upper, -0.062, 0, CORAL, {upper: 1.0}),
        (upper, -0.042, 0.052, CORAL, {upper: 1.0}),
        (upper, 0.01, 0.08, CORAL, {upper: 1.0}),
        (fore, -0.06, 0.073, CORAL, {upper: 1.0}),
        (fore, 0, 0.074, CORAL, _between(upper, fore)),
        (fore, 0.06, 0.069, CORAL, {fore: 1.0}),
        (hand, -0.065, 0.068, HEM, {fore: 1.0}),
        (hand, -0.02, 0.068, HEM, {fore: 1.0}),
        (hand, -0.018, 0.048, CREAM, {fore: 1.0}),
        (hand, 0.025, 0.066, CREAM, {hand: 1.0}),
        (hand, 0.055, 0.066, SLATE, {hand: 1.0}),
        (hand, 0.095, 0.048, SLATE, {hand: 1.0}),
        (hand, 0.105, 0, SLATE, {hand: 1.0}),
    ]
    mesh.tube([Ring(HERO.rest[b] + down * d, r, r, c, w) for b, d, r, c, w in sections], axis=down)
    mesh.ball(HERO.rest[hand] + vec(-x * 0.015, -0.025, 0.06), (0.024, 0.036, 0.024), CREAM, hand, 6, 3,
              (0, -0.6, 1))  # fmt: skip


def _leg(mesh: Mesh, side: str) -> None:
    thigh, shin, foot = (f"{bone}{side}" for bone in ("Thigh", "Shin", "Foot"))
    x = float(HERO.rest[thigh][0])
    sections = [
        (0.13, 0.075, LEATHER, {foot: 1.0}),
        (0.20, 0.076, CREAM, _between(foot, shin, 0.8)),
        (0.215, 0.09, CREAM, {shin: 1.0}),
        (0.26, 0.09, CREAM, {shin: 1.0}),
        (0.272, 0.074, SLATE, {shin: 1.0}),
        (0.34, 0.088, SLATE, {shin: 1.0}),
        (0.41, 0.095, SLATE, _between(shin, thigh)),
        (0.48, 0.096, SLATE, {thigh: 1.0}),
        (0.65, 0.10, SLATE, {thigh: 1.0}),
        (0.76, 0, SLATE, _between(thigh, "Hips")),
    ]
    mesh.tube([Ring((x, y, 0), r, r, c, w) for y, r, c, w in sections], axis=UP)
    # The sole ends exactly at the heel and toe that the gaits pivot on.
    sole = (-HERO.heel_reach, HERO.toe_reach)
    boot = [(0.0, 0, sole, INK), (0.0, 0.09, sole, INK), (0.04, 0.094, (-0.088, 0.196), LEATHER),
            (0.095, 0.09, (-0.086, 0.185), LEATHER), (0.135, 0.074, (-0.082, 0.135), LEATHER),
            (0.16, 0.05, (-0.06, 0.06), LEATHER)]  # fmt: skip
    rings = [Ring((x, y, (a + b) / 2), w, (b - a) / 2 if w else 0, c, {foot: 1})
             for y, w, (a, b), c in boot]  # fmt: skip
    mesh.tube(rings, 12, axis=UP, roundness=0.7)


def build() -> Mesh:
    mesh = Mesh()
    for part in (_head, _torso, _scarf, _backpack):
        part(mesh)
    for side, x in SIDES:
        _arm(mesh, side, x)
        _leg(mesh, side)
    return mesh

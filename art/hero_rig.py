"""The 3D hero's skeleton."""

from common import vec
from rig import SIDES, Bones, Rig

ANKLE_HEIGHT = 0.14


def _bones() -> Bones:
    bones: Bones = {
        "Root": (None, vec(0, 0, 0)),
        "Hips": ("Root", vec(0, 0.73, 0)),
        "Chest": ("Hips", vec(0, 0.87, 0)),
        "Head": ("Chest", vec(0, 1.20, 0)),
        "Scarf": ("Chest", vec(0.10, 1.19, -0.11)),
        "ScarfTip": ("Scarf", vec(0.17, 1.21, -0.27)),
        "Tail": ("Hips", vec(0, 0.69, -0.14)),
    }
    for side, x in SIDES:
        bones |= {
            f"Ear{side}": ("Head", vec(x * 0.20, 1.47, -0.04)),
            f"UpperArm{side}": ("Chest", vec(x * 0.195, 1.08, 0)),
            f"Forearm{side}": (f"UpperArm{side}", vec(x * 0.255, 0.86, 0)),
            f"Hand{side}": (f"Forearm{side}", vec(x * 0.31, 0.66, 0)),
            f"Thigh{side}": ("Hips", vec(x * 0.11, 0.70, 0)),
            f"Shin{side}": (f"Thigh{side}", vec(x * 0.11, 0.41, 0)),
            f"Foot{side}": (f"Shin{side}", vec(x * 0.11, ANKLE_HEIGHT, 0)),
        }
    return bones


HERO = Rig(_bones(), toe_reach=0.19, heel_reach=0.08)

"""The colours of the game. Nearly every other colour is a mix of these."""

Colour = tuple[int, int, int]


def _hex(code: str) -> Colour:
    red, green, blue = bytes.fromhex(code.removeprefix("#"))
    return red, green, blue


INK = _hex("#22283a")
SLATE = _hex("#46506b")
MIST = _hex("#9fb2c8")
CREAM = _hex("#f4ead5")
SAND = _hex("#e2c893")
MOSS = _hex("#7fae6b")
PINE = _hex("#3f7a5e")
TEAL = _hex("#2fa6a0")  # climbable
AMBER = _hex("#f0a13c")  # steep, moving, wood
CORAL = _hex("#e2523f")  # hazard
GOLD = _hex("#ffd55a")  # goal, checkpoint
SKY = _hex("#a9d8ee")
HAZE = _hex("#cfe3ec")  # what distance fades to
WHITE = _hex("#ffffff")


def mix(a: Colour, b: Colour, amount: float) -> Colour:
    """Go `amount` of the way from `a` to `b`."""
    red, green, blue = (round(x + (y - x) * amount) for x, y in zip(a, b))
    return red, green, blue


def shade(colour: Colour, amount: float) -> Colour:
    """Darken towards ink, not black, so that shadows stay cool."""
    return mix(colour, INK, amount)


def tint(colour: Colour, amount: float) -> Colour:
    return mix(colour, WHITE, amount)


# Shared by the model and the sprite sheet, which must show one character.
LEATHER = shade(mix(AMBER, CORAL, 0.3), 0.45)
HORN = shade(mix(SAND, AMBER, 0.4), 0.22)
BLUSH = mix(CREAM, CORAL, 0.38)

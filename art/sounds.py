"""Synthesises the sound effects into `data/sounds/`."""

import wave

import numpy as np

from common import Array, array, output

RATE = 44100
PEAK = 10 ** (-6 / 20)


def _time(seconds: float) -> Array:
    return array(np.arange(round(seconds * RATE)) / RATE)


def _envelope(t: Array, attack: float, decay: float) -> Array:
    """Starts and ends at zero with zero slope, so no voice clicks."""
    edges = np.minimum(1, np.minimum(t / attack, (t[-1] - t) / (t[-1] * 0.3)))
    return array(np.sin(edges * np.pi / 2) ** 2 * np.exp(-t / decay))


def _glide(seconds: float, start: float, end: float, decay: float, wobble: float = 0) -> Array:
    """A round tone that slides between two pitches."""
    t = _time(seconds)
    pitch = end * (start / end) ** np.exp(-3 * t / seconds)
    angle = 2 * np.pi * np.cumsum(pitch * (1 + wobble * np.sin(2 * np.pi * 17 * t))) / RATE
    tone = np.sin(angle) + 0.25 * np.sin(2 * angle) + 0.08 * np.sin(3 * angle)
    return array(tone * _envelope(t, 0.005, decay))


def _scuff(seconds: float, centre: float, decay: float) -> Array:
    """Noise about an octave either side of `centre`."""
    t = _time(seconds)
    spectrum = np.fft.rfft(np.random.RandomState(1).standard_normal(len(t)))
    octaves = np.log2(np.maximum(np.fft.rfftfreq(len(t), 1 / RATE), 1) / centre)
    noise = np.fft.irfft(spectrum * np.exp(-(octaves**2)), len(t))
    return array(noise / np.abs(noise).max() * _envelope(t, 0.004, decay))


def _whoosh(seconds: float, start: float, end: float) -> Array:
    """Noise that swells and fades while its band slides between two pitches."""
    t = _time(seconds)
    share = t / seconds
    bands = [
        _scuff(seconds, start * (end / start) ** at, np.inf) * np.exp(-((4 * (share - at)) ** 2))
        for at in np.linspace(0, 1, 5)
    ]
    return array(np.sum(bands, axis=0) * _envelope(t, seconds / 6, seconds / 2.5))


def _chime(note: int, seconds: float) -> Array:
    """A mallet on a bar, at a MIDI note. Higher partials die sooner."""
    t = _time(seconds)
    angle = 2 * np.pi * 440 * 2 ** ((note - 69) / 12) * t
    partials = [
        gain * np.sin(ratio * angle) * _envelope(t, 0.004, seconds / 3.5 / ratio)
        for ratio, gain in ((1, 1), (2, 0.25), (4, 0.1))
    ]
    return array(np.sum(partials, axis=0))


def _mix(*voices: tuple[float, Array]) -> Array:
    """Sum (start time, samples) pairs."""
    placed = [np.pad(samples, (round(start * RATE), 0)) for start, samples in voices]
    size = max(map(len, placed))
    return array(np.sum([np.pad(voice, (0, size - len(voice))) for voice in placed], axis=0))


def main() -> None:
    sounds = {
        "step": _mix((0, _glide(0.09, 210, 110, 0.018)), (0, 0.7 * _scuff(0.11, 900, 0.025))),
        "jump": _mix((0, _glide(0.22, 240, 620, 0.09)), (0, 0.2 * _scuff(0.1, 1200, 0.03))),
        "land": _mix((0, _glide(0.2, 160, 62, 0.05)), (0, 0.65 * _scuff(0.22, 550, 0.05))),
        "goal": _mix(
            *((0.11 * i, _chime(note, 0.6)) for i, note in enumerate((67, 72, 76, 79))),
            *(
                (0.5 + 0.015 * i, 0.5 * _chime(note, 1.2))
                for i, note in enumerate((72, 76, 79, 84))
            ),
        ),
        "checkpoint": _mix((0, _chime(79, 0.45)), (0.1, _chime(84, 0.7))),
        # The wobble makes it a small bleat.
        "hurt": _mix(
            (0, _glide(0.42, 520, 230, 0.2, 0.07)), (0, 0.6 * _glide(0.12, 150, 70, 0.04))
        ),
        "click": _glide(0.06, 900, 660, 0.012),
        "dash": _mix((0, _whoosh(0.3, 3200, 600)), (0, 0.15 * _glide(0.14, 330, 140, 0.05))),
        # A slap, spray, and then bubbles, each of which rises in pitch.
        "splash": _mix(
            (0, 0.6 * _glide(0.14, 190, 80, 0.04)),
            (0, _scuff(0.25, 1100, 0.06)),
            (0.02, 0.7 * _whoosh(0.6, 2200, 5000)),
            *(
                (0.1 + 0.065 * i, 0.3 * 0.8**i * _glide(0.07, pitch, 1.8 * pitch, 0.02))
                for i, pitch in enumerate((420, 640, 510, 830, 700, 980))
            ),
        ),
        "bounce": _mix(
            (0, _glide(0.5, 110, 440, 0.16, 0.13)), (0, 0.6 * _glide(0.08, 140, 70, 0.025))
        ),
        # One hoof, and then the other.
        "grab": _mix(
            (0, _glide(0.07, 420, 250, 0.014)),
            (0.055, 0.7 * _glide(0.07, 360, 210, 0.016)),
            (0, 0.55 * _scuff(0.2, 1700, 0.05)),
        ),
        "air_jump": _mix((0, _glide(0.2, 420, 980, 0.08)), (0, 0.6 * _whoosh(0.22, 900, 2600))),
        # A catch lets go, and something heavy drops into place.
        "switch": _mix(
            (0, 0.6 * _glide(0.05, 1300, 800, 0.01)),
            (0.02, 0.4 * _scuff(0.16, 700, 0.06)),
            (0.11, _glide(0.22, 190, 90, 0.05)),
        ),
        "teleport": _mix(
            (0, 0.6 * _whoosh(0.5, 600, 4200)),
            *((0.05 * i, 0.5 * _chime(note, 0.3)) for i, note in enumerate((76, 81, 85, 88, 93))),
        ),
        "collect": _mix((0, 0.8 * _chime(88, 0.18)), (0.06, _chime(95, 0.42))),
    }
    for name, samples in sounds.items():
        pcm = np.round(samples / np.abs(samples).max() * PEAK * 32767).astype("<i2")
        with wave.open(str(output(f"sounds/{name}.wav")), "wb") as file:
            file.setnchannels(1)
            file.setsampwidth(2)
            file.setframerate(RATE)
            file.writeframes(pcm.tobytes())


if __name__ == "__main__":
    main()

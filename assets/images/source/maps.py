"""Images that are read as numbers: patterns, flow maps and normals."""

import numpy as np

from assets.images.source.brushes import Field, bell, clouds, grey, grid, inside, picture, smooth, white


def _flow(right: Field, up: Field) -> Field:
    return picture(np.stack([128 - 127 * right, 128 - 127 * up, 0 * up], axis=-1) / 255, np.ones(up.shape))


def noise() -> Field:
    """It tiles, and every grey is equally common, so a dissolve runs evenly."""
    ranks = clouds(256, 1, 24, 2.0, 3).ravel().argsort().argsort()
    return grey(ranks.reshape(256, 256) / ranks.max())


def swell() -> Field:
    """Broad, soft noise. It tiles."""
    return grey(0.5 + np.tanh(clouds(128, 6, 4.5, 0.5) / 1.5) / 2)


def ramp() -> Field:
    """Black on the left and white on the right: a wipe."""
    return grey(np.tile(np.linspace(0, 1, 256), (256, 1)))


def swirl() -> Field:
    """A spiral, counter-clockwise and inwards."""
    x, y = (axis / 128 for axis in grid(256, 256))
    radius = np.hypot(x, y)
    speed = smooth(0, 0.2, radius) * (1 - 0.45 * smooth(0.2, 1, radius)) / radius
    return _flow((-0.92 * y - 0.39 * x) * speed, (0.92 * x - 0.39 * y) * speed)


def river_course(x: Field, y: Field) -> tuple[Field, Field]:
    """How far each place is from midstream, where 1 is the bank, and the stream's slope there."""
    slope = 0.32 * 3.4 * np.cos(3.4 * x) / 2
    return abs(y - 0.32 * np.sin(3.4 * x)) / np.hypot(1, slope) / (0.42 + 0.05 * np.cos(5 * x + 1)), slope


def stream() -> Field:
    """Flows to the right along `riverbed`, fastest in the middle."""
    x, y = grid(256, 128)
    aside, slope = river_course(x / 128, y / 64)
    speed = (1 - 0.75 * smooth(0.1, 1.1, aside)) / np.hypot(1, slope)
    return _flow(speed, slope * speed)


def riverbed() -> Field:
    """A winding band, to mask water with."""
    x, y = grid(1024, 512)
    aside = river_course(x / 512, y / 256)[0] + 0.02 * np.tile(clouds(512, 4, 14, 1, 6), 2)
    return white(inside((aside - 1) * 60))


def haze() -> Field:
    """Soft random vectors. It tiles."""
    return _flow(np.tanh(clouds(128, 8, 7, 0.5) / 1.5), np.tanh(clouds(128, 9, 7, 0.5) / 1.5))


def ripple() -> Field:
    """One wave, where `ring` is: a shock wave."""
    x, y = (axis / 128 for axis in grid(256, 256))
    radius = np.hypot(x, y)
    push = (radius - 0.8) / 0.043 * bell(radius - 0.8, 0.1) / radius
    return _flow(np.clip(x * push, -1, 1), np.clip(y * push, -1, 1))


def dome() -> Field:
    """The normals of a ball that fills the image, with green up."""
    x, y = (axis / 128 for axis in grid(256, 256))
    x, y = (axis / np.maximum(np.hypot(x, y), 1) for axis in (x, y))
    normals = np.stack([x, y, np.sqrt(np.maximum(1 - x * x - y * y, 0))], axis=-1)
    return picture((128 + 127 * normals) / 255, np.ones(x.shape))


def cells() -> Field:
    """Dark along the cracks between cells, so a dissolve shatters. It tiles."""
    x, y = grid(256, 256)
    seeds = (np.indices((6, 6)).reshape(2, -1).T + np.random.RandomState(5).uniform(0.1, 0.9, (36, 2))) * 256 / 6
    nearest = np.sort([np.hypot((x - u) % 256 - 128, (y - v) % 256 - 128) for u, v in seeds], axis=0)
    return grey(np.tanh((nearest[1] - nearest[0]) / 24))


def fibres() -> Field:
    """Noise drawn out from left to right, for speed lines and beams. It tiles."""
    across, down = np.meshgrid(*[np.fft.fftfreq(256, 1 / 256)] * 2)
    phases = np.exp(2j * np.pi * np.random.RandomState(3).random_sample((256, 256)))
    waves = np.fft.ifft2(bell(across, 2.5) * bell(down, 36) * (down != 0) * phases).real
    return grey(0.5 + np.tanh(waves / waves.std() / 1.4) / 2)


def orbit() -> Field:
    """Circles, counter-clockwise, and quicker towards the middle."""
    x, y = (axis / 128 for axis in grid(256, 256))
    turning = 1 / np.hypot(np.hypot(x, y), 1.0)
    return _flow(-y * turning, x * turning)


ALL = (noise, swell, ramp, swirl, stream, riverbed, haze, ripple, dome, cells, fibres, orbit)

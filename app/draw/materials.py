"""How the pictures of a batch are shaded. Arrays have a row for each picture.

A place in a picture is given in shares of it, from the top left.

In a map of vectors 128 is still and high green is down. High red is right in motion vectors, and left in other maps.
"""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from app.arrays import Floats
from app.resources.image import Image

Pair: TypeAlias = tuple[float, float]
Rgb: TypeAlias = tuple[float, float, float]
Blend: TypeAlias = Literal["normal", "add", "multiply", "screen"]


@dataclass(frozen=True, kw_only=True)
class Tiling:
    """Repeats a picture: the place p shows p × count + offset, wrapped."""

    count: Pair = (1.0, 1.0)
    offset: Pair = (0.0, 0.0)


@dataclass(frozen=True, kw_only=True)
class Flowing:
    """Two copies of the picture slide along a map, half a period apart, each unseen as it jumps back."""

    map: Image
    reach: Floats
    """N × 2: the share of the picture moved in a period at full deflection. Negative flips the axis."""
    phase: Floats
    """In periods."""
    noise: float = 0.0
    """How far the phase varies from place to place, in periods."""


@dataclass(frozen=True, kw_only=True)
class Dissolving:
    """Erases each place once `front` has passed its value in the map."""

    map: Image
    """A place's value is (256 × red + green) / 65535, which for a grey image is its brightness."""
    front: Floats
    softness: float
    """The span of values, ahead of the front, over which a place fades."""
    edge: float
    """The further span that glows."""
    edge_color: tuple[float, float, float, float]


@dataclass(frozen=True, kw_only=True)
class Tweening:
    """Fades a flipbook's frame into the next, warping both along motion vectors if there are any."""

    next_uv: Floats
    """N × 4, in the same image and of the same size."""
    share: Floats
    vectors: Image | None = None
    """Laid out like the image."""
    reach: Pair = (0.0, 0.0)
    """The share of the whole image moved in a frame at full deflection."""


@dataclass(frozen=True, kw_only=True)
class Lamp:
    """A light. A point light has a radius; for a directional one, `position` is the direction towards it."""

    color: Rgb
    position: tuple[float, float, float]
    radius: float | None = None


@dataclass(frozen=True, kw_only=True)
class Lit:
    """A surface that takes light."""

    ambient: Rgb
    lamps: tuple[Lamp, ...]
    normals: Image | None = None
    """Laid out like the image, with green up."""
    relief: Pair = (1.0, 1.0)
    """Multiplies the normals' x and y."""
    specular: bool = False
    roughness: float = 0.5
    metallic: float = 0.0
    transmittance: float = 0.0


@dataclass(frozen=True, kw_only=True)
class Refracting:
    """Moves what is behind by a map, in place of drawing the picture, whose alpha says how much."""

    map: Image
    intensity: float
    """Canvas pixels at full deflection."""
    tiling: Tiling | None = None


@dataclass(frozen=True, kw_only=True)
class Material:
    blend: Blend = "normal"
    nearest: bool = False
    hard_edges: bool = False
    """A pixel is covered wholly if its centre is inside, and else not at all."""
    tiling: Tiling | None = None
    flow: Flowing | None = None
    tween: Tweening | None = None
    lit: Lit | None = None
    dissolve: Dissolving | None = None
    refraction: Refracting | None = None

    @property
    def features(self) -> list[str]:
        """The names of what it does beyond a tinted, blended picture."""
        return [name for name in ("tiling", "flow", "tween", "lit", "dissolve", "refraction") if getattr(self, name)]

    @property
    def reads_behind(self) -> bool:
        return self.blend == "multiply" or self.refraction is not None

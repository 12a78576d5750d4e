"""The icon and the colour of each type of node."""

from app.editor.kit.theme import Color

LOOKS: dict[str, tuple[str, Color]] = {
    "particles": ("sparkles", (255, 166, 77)),
    "group": ("folder", (163, 168, 178)),
    "field": ("circle-dot", (84, 156, 255)),
    "attractor": ("magnet", (255, 92, 92)),
    "collider": ("brick-wall", (92, 208, 140)),
    "wind": ("wind", (98, 210, 214)),
    "vector_field": ("grip", (98, 210, 214)),
    "path": ("spline", (196, 143, 255)),
    "wipe": ("arrow-right-from-line", (240, 130, 200)),
    "image": ("image", (132, 170, 224)),
    "text": ("type", (132, 170, 224)),
    "shape": ("shapes", (132, 170, 224)),
    "lightning": ("zap", (255, 222, 110)),
    "clip": ("film", (132, 170, 224)),
    "flipbook": ("gallery-horizontal-end", (132, 170, 224)),
    "skeleton": ("bone", (110, 205, 190)),
    "fluid": ("flame", (255, 128, 84)),
    "bloom": ("sun", (255, 222, 110)),
    "light": ("lightbulb", (255, 222, 110)),
}


def look_of(tag: str) -> tuple[str, Color]:
    return LOOKS.get(tag, ("box", (163, 168, 178)))

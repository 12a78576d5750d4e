"""The rectangle that a layer covers."""

from app.resources.image import Image
from app.resources.resources import Resources
from app.scene.forms import own_box
from project_schema.appearance import GridFlipbook, StepFlipbook
from project_schema.drawn import ShapeLayer
from project_schema.layers import ClipLayer, FlipbookLayer, ImageLayer, Layer, TextLayer

EMPTY = (100.0, 100.0)
"""The size of a layer that has no picture."""


def _text_zoom(layer: TextLayer) -> int:
    """Letters are drawn twice as large as needed, where that is cheap, to stay sharp when they are scaled up."""
    lines = layer.text.split("\n")
    return 2 if layer.filter == "smooth" and layer.font_size * max(len(lines), *map(len, lines)) <= 2048 else 1


def text_image(layer: TextLayer, resources: Resources) -> Image:
    """White letters, which the layer's colour tints, unless they have an outline of another colour."""
    color = layer.color[:7] if layer.outline else "#ffffff"
    size, outline = layer.font_size * _text_zoom(layer), layer.outline * _text_zoom(layer)
    return resources.text(layer.text, layer.font, size, color, layer.align, outline, layer.outline_color)


def own_size(layer: Layer, resources: Resources) -> tuple[float, float]:
    """The size of its picture, or of one frame."""
    match layer:
        case ShapeLayer():
            return own_box(layer.form)[2:]
        case ImageLayer():
            image = resources.image(layer.image)
        case TextLayer():
            image = text_image(layer, resources)
            return image.width / _text_zoom(layer), image.height / _text_zoom(layer)
        case FlipbookLayer(flipbook=StepFlipbook(size=size)):
            return size
        case FlipbookLayer(flipbook=book) if layer.images:
            image = resources.image(layer.images[0])
            if isinstance(book, GridFlipbook):
                return image.width / book.columns, image.height / book.rows
        case ClipLayer() if layer.file and (clip := resources.clip(layer.file)):
            return clip.width, clip.height
        case _:
            return EMPTY
    return image.width, image.height


def layer_box(layer: Layer, resources: Resources) -> tuple[float, float, float, float]:
    """Its centre's x and y, its width and its height, in the node's own space."""
    width, height = layer.size or own_size(layer, resources)
    if isinstance(layer, ShapeLayer):
        # A path is not centred on its origin.
        x, y, own_width, own_height = own_box(layer.form)
        return (x / own_width - layer.pivot[0]) * width, (y / own_height - layer.pivot[1]) * height, width, height
    return -layer.pivot[0] * width, -layer.pivot[1] * height, width, height

"""The rectangle that a layer covers."""

from app.resources.resources import Resources
from app.scene.forms import own_box
from app.scene.lettering import text_image, text_zoom
from project_schema.appearance import GridFlipbook, StepFlipbook
from project_schema.drawn import ShapeLayer
from project_schema.layers import ClipLayer, FlipbookLayer, ImageLayer, Layer, TextLayer

EMPTY = (100.0, 100.0)
"""The size of a layer that has no picture."""


def own_size(layer: Layer, resources: Resources) -> tuple[float, float]:
    """The size of its picture, or of one frame."""
    match layer:
        case ShapeLayer():
            return own_box(layer.form)[2:]
        case ImageLayer():
            image = resources.image(layer.image)
        case TextLayer():
            image = text_image(layer, resources)
            return image.width / text_zoom(layer), image.height / text_zoom(layer)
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

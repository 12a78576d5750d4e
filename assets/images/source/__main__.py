from pathlib import Path

from PIL import Image

from assets.images.source import all_images

for name, pixels in all_images():
    Image.fromarray(pixels).save(Path(__file__).parents[1] / f"{name}.png", optimize=True)

"""Built-in images, templates, the theme and translations."""

from pathlib import Path

FOLDER = Path(__file__).parent

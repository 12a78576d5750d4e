"""The rig that takes an effect in, and the names of the files that are written for it."""

import posixpath
import re
from collections.abc import Callable
from itertools import count
from pathlib import Path

from msgspec.structs import replace

from app.effect.effect import Effect
from app.encoding import decode_text
from app.errors import EmberstageError
from app.record.outputs import own_names
from app.rig_files import rig_stem
from app.skeleton.model import load_model, model_problem
from app.storage.files import read_bytes
from app.storage.names import numbered, safe_name
from app.storage.system import folded
from project_schema.codec.paths import suggestion
from project_schema.exports import Export
from project_schema.skeleton import Skeleton


class Host:
    """Its files keep their names, so that they can take the place of the old ones in a game."""

    def __init__(self, effect: Effect, options: Export) -> None:
        resources, nodes = effect.resources, effect.scene.nodes
        rigs = [name for name, node in nodes.items() if isinstance(node, Skeleton)]
        self.node = nodes.get(options.into or "")
        if not isinstance(self.node, Skeleton):
            raise EmberstageError(f"into: no rig has the id {options.into!r}{suggestion(options.into or '', rigs)}")
        if options.clips or options.first_frame or options.end_frame is not None:
            raise EmberstageError("into: a rig takes whole animations, so leave out the range of frames and the clips")
        model = load_model(resources, self.node.file, self.node.atlas)
        if model is None or self.node.file is None:
            raise EmberstageError(
                model_problem(resources, self.node.file, self.node.atlas) or "into: its rig has no file"
            )
        self.id, self.model = self.node.id, model
        file, atlas = resources.path(self.node.file), resources.path(model.atlas)
        was_binary = not file.name.lower().endswith((".json", ".json.txt"))
        self.name, version = rig_stem(file), model.rig.version
        self.options = replace(
            options, spine_version=f"{version / 10:.1f}", binary=options.binary or was_binary,
            alpha="premultiplied" if model.premultiplied else "straight",
        )  # fmt: skip
        self.skeleton_file = file.name if was_binary == self.options.binary else f"{self.name}.skel"
        self.atlas_file, self.atlas_text = atlas.name, decode_text(read_bytes(atlas))[0]
        self.pages: dict[str, Path] = {}
        """Its old pages, by the names that they are copied to."""
        for page in model.rig.atlas.pages:
            self._keep(page.name, atlas.parent)
        starts = (f"{self.name}-fx{number if number > 1 else ''}" for number in count(1))
        self.new_pages = next(start for start in starts if not any(folded(start) in folded(old) for old in self.pages))
        """What the names of the effect's pages start with."""

    def _keep(self, page: str, folder: Path) -> None:
        """A page in another folder comes to lie beside the atlas."""
        link = page.replace("\\", "/")
        name = next(name for name in numbered(safe_name(posixpath.basename(link))) if name not in self.pages)
        self.pages[name] = folder / link
        self.atlas_text = re.sub(rf"(?m)^[ \t]*{re.escape(page)}(?=\s*$)", lambda _: name, self.atlas_text, count=1)

    def own_names(self, out: Path) -> Callable[[str], str | None]:
        kept = {folded(name): name for name in (self.skeleton_file, self.atlas_file, *self.pages)}
        added = own_names(out, self.new_pages, self.options)
        return lambda file: kept.get(folded(file)) or added(file)

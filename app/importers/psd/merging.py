"""Brings a PSD's layers into a project. What the artist has changed since the last import changes, and nothing else.

A first import is a merge into an empty group.
"""

import json
import re
from collections.abc import Callable, Collection
from hashlib import blake2b
from itertools import count
from pathlib import PurePath
from typing import Any

from msgspec import to_builtins
from msgspec.structs import replace

from app.importers.psd.reading import Found, Psd
from project_schema.codec.paths import TOP_LEVEL
from project_schema.codec.tree import walk
from project_schema.layers import ImageLayer
from project_schema.node import Transform
from project_schema.nodes import Group
from project_schema.project import Project
from project_schema.psd import PsdLayer, PsdSource

_PROPERTIES = ("image", "name", "enabled", "opacity", "blend", "mask", "styles")
_GONE = "gone"
Store = Callable[[str, bytes], str]
"""Keeps a picture under about the name given, and returns its reference."""


def _digest(value: object) -> str:
    data = value if isinstance(value, bytes) else json.dumps(to_builtins(value)).encode()
    return blake2b(data, digest_size=4).hexdigest()


def _id_for(name: str, taken: Collection[str]) -> str:
    stem = re.sub(r"\W+", "_", name).strip("_")[:48] or "layer"
    ids = (stem if number == 1 else f"{stem}_{number}" for number in count(1))
    return next(each for each in ids if each not in taken and each not in TOP_LEVEL)


def _pairs(layers: list[Found], known: tuple[PsdLayer, ...]) -> dict[str, PsdLayer]:
    """What was known of each layer, by its path. Renaming keeps its number, and replacing it keeps its name."""
    tests: tuple[Callable[[Any], object], ...] = (
        lambda layer: layer.number and (layer.number, re.sub(r" \(\d+\)", "", layer.path)),
        lambda layer: layer.path,
        lambda layer: layer.number,
    )
    pairs: dict[str, PsdLayer] = {}
    for test in tests:
        taken = set(pairs.values())
        free = {(test(old), any(old.size)): old for old in known if old not in taken and test(old)}
        for found in layers:
            if found.path not in pairs and (old := free.pop((test(found), bool(found.png)), None)):
                pairs[found.path] = old
    return pairs


class Merge:
    def __init__(self, project: Project, psd: Psd, group: str | None, store: Store) -> None:
        """`group` is the one to update. With none, a new one goes in front."""
        self._psd, self._store, self.warnings = psd, store, list(psd.warnings)
        self._nodes: dict[str, Any] = {node.id: node for node, _ in walk(project.nodes)}
        self._children = {name: [child.id for child in node.children] for name, node in self._nodes.items()}
        self._children[""] = [node.id for node in project.nodes]
        tracks = (*project.tracks, *(track for animation in project.animations for track in animation.tracks))
        self._animated = [track.target for track in tracks]
        self._animated += [line.strip() for animation in project.animations for line in animation.set]
        self.group = group or self._insert(Group(id=_id_for(PurePath(psd.name).stem, self._nodes)), "", None, True)
        source = self._nodes[self.group].psd
        self._known = source.layers if source else ()
        self._merge()
        self.project = replace(project, nodes=self._built(""))

    def _built(self, parent: str) -> tuple[Any, ...]:
        return tuple(replace(self._nodes[name], children=self._built(name)) for name in self._children[parent])

    def _insert(self, node: Any, parent: str, after: str | None, in_front: bool = False) -> str:
        siblings = self._children[parent]
        siblings.insert(siblings.index(after) + 1 if after in siblings else len(siblings) * in_front, node.id)
        self._nodes[node.id] = node
        self._children.setdefault(node.id, [])
        return str(node.id)

    def _is_animated(self, node_id: str, field: str) -> bool:
        return any(target.startswith(f"{node_id}.{field}") for target in self._animated)

    def _merge(self) -> None:
        layers, pairs = self._psd.layers, _pairs(self._psd.layers, self._known)
        root = PsdLayer(node=self.group, path="")
        before, now, last = {old.path: old for old in self._known} | {"": root}, {"": root}, dict[str, str | None]()
        for found in layers:
            home = now[found.parent]
            while home.node is None:
                home = now[home.parent]
            entry, old = self._entry(found), pairs.get(found.path)
            if old is None:
                entry = replace(entry, node=self._added(found, entry, home, last.get(found.parent)))
            else:
                # A group's origin stays where it first was, since its children's places count from there.
                entry = replace(entry, node=old.node, centre=entry.centre if found.png else old.centre)
            if old and old.node:
                was_home = before.get(old.parent, root)
                moved = was_home.node not in (None, home.node) and self._moved(
                    old, was_home, home, last.get(found.parent)
                )
                self._place(old, entry, _minus(was_home.centre, home.centre) if moved else (0.0, 0.0))
            now[found.path] = entry
            last[found.parent] = entry.node or last.get(found.parent)
        for found in layers:
            now[found.path] = self._updated(found, pairs.get(found.path), now)
        del now[""]
        self._reorder(list(now.values()))
        matched = set(pairs.values())
        gone = [old for old in self._known if old not in matched and old.node]
        gone = [self._switched_off(old, {each.node for each in gone}) for old in gone]
        source = PsdSource(name=self._psd.name, layers=(*now.values(), *(old for old in gone if old.path not in now)))
        self._nodes[self.group] = replace(self._nodes[self.group], psd=source)

    def _entry(self, found: Found) -> PsdLayer:
        width, height = self._psd.size
        left, top, right, bottom = found.box or (0, 0, width, height)
        return PsdLayer(
            path=found.path, parent=found.parent, number=found.number, styles=len(found.node.styles),
            centre=((left + right - width) / 2, (height - top - bottom) / 2),
            size=(float(right - left), float(bottom - top)) if found.png else (0.0, 0.0),
        )  # fmt: skip

    def _added(self, found: Found, entry: PsdLayer, home: PsdLayer, after: str | None) -> str:
        place = Transform(position=_minus(entry.centre, home.centre))
        node = replace(found.node, id=_id_for(found.node.name, self._nodes), transform=place)
        return self._insert(node, str(home.node), after)

    def _moved(self, old: PsdLayer, was_home: PsdLayer, home: PsdLayer, after: str | None) -> bool:
        """Follow a layer to another group, unless the user has put it somewhere else."""
        node, siblings = self._nodes[str(old.node)], self._children[str(was_home.node)]
        if node.id not in siblings:
            return False
        is_stuck = isinstance(node, Group) and self._is_animated(node.id, "transform.position")
        if is_stuck or self._holds(node.id, str(home.node)):
            self.warnings.append(f'layer "{old.path}": it is in another group now, but its node stays where it was')
            return False
        siblings.remove(node.id)
        self._insert(node, str(home.node), after)
        return True

    def _holds(self, outer: str, inner: str) -> bool:
        return outer == inner or any(self._holds(child, inner) for child in self._children[outer])

    def _place(self, old: PsdLayer, new: PsdLayer, shift: tuple[float, float]) -> None:
        """Put its pixels where they now are. If anything counts from the node's origin, its pivot moves instead."""
        node = self._nodes[str(old.node)]
        right, up = (a + b for a, b in zip(_minus(new.centre, old.centre), shift, strict=True))
        if not (right or up) and new.size == old.size:
            return
        (x, y), is_image = node.transform.position, isinstance(node, ImageLayer) and all((*old.size, *new.size))
        is_plain = node.transform == Transform(position=(x, y)) and not self._is_animated(node.id, "transform.position")
        if is_image and (node.size or any(node.pivot) or self._children[node.id] or not is_plain):
            sides = zip(node.pivot, (right, up), old.size, new.size, strict=True)
            node = replace(node, pivot=tuple((pivot * was - by) / now for pivot, by, was, now in sides))
            if node.size:
                node = replace(
                    node, size=tuple(s * now / was for s, was, now in zip(node.size, old.size, new.size, strict=True))
                )
        else:
            node = replace(node, transform=replace(node.transform, position=(x + right, y + up)))
        self._nodes[node.id] = node

    def _updated(self, found: Found, old: PsdLayer | None, now: dict[str, PsdLayer]) -> PsdLayer:
        entry, values = now[found.path], {name: getattr(found.node, name, None) for name in _PROPERTIES}
        if mask := found.node.mask:
            values["mask"] = replace(mask, node=now[str(mask.node)].node)
        digests = {name: _digest(found.png if name == "image" else value) for name, value in values.items()}
        earlier = dict(zip(_PROPERTIES, old.digests.split() if old else (), strict=False))
        changes = {name: value for name, value in values.items() if digests[name] != earlier.get(name)}
        if entry.node and type(node := self._nodes[entry.node]) is type(found.node):
            if changes.pop("image", None) is not None:
                changes["image"] = self._store(f"{node.id}.png", found.png)
            if old and "styles" in changes:
                changes["styles"] = self._restyled(node, old, found, earlier.get("styles"))
            self._nodes[node.id] = replace(node, **changes)
        return replace(entry, digests=" ".join(digests.values()))

    def _restyled(self, node: Any, old: PsdLayer, found: Found, digest: str | None) -> Any:
        """The artist's effects come first, and the user's own styles follow."""
        theirs, own = node.styles[: old.styles], node.styles[old.styles :]
        lines_up = list(map(type, theirs)) == list(map(type, found.node.styles))
        if _digest(theirs) == digest and (lines_up or not self._is_animated(node.id, "styles")):
            return (*found.node.styles, *own)
        self.warnings.append(f'layer "{found.path}": its effects have changed, but its edited or keyed styles are kept')
        return node.styles

    def _reorder(self, entries: list[PsdLayer]) -> None:
        """Where the artist has reordered layers, they swap among the places that they hold."""
        was, now = ({entry.node: n for n, entry in enumerate(each)} for each in (self._known, entries))
        for siblings in self._children.values():
            common = [name for name in siblings if name in was and name in now]
            if sorted(common, key=was.__getitem__) != sorted(common, key=now.__getitem__):
                ordered = iter(sorted((name for name in siblings if name in now), key=now.__getitem__))
                siblings[:] = [next(ordered) if name in now else name for name in siblings]

    def _switched_off(self, old: PsdLayer, gone: set[str | None]) -> PsdLayer:
        digests = dict(zip(_PROPERTIES, old.digests.split(), strict=False))
        if digests.get("enabled") == _GONE:
            return old
        node = self._nodes[str(old.node)]
        # A group may still hold layers that could not follow the artist, or nodes of the user's own.
        if not isinstance(node, Group) or set(self._children[node.id]) <= gone:
            self._nodes[node.id] = replace(node, enabled=False)
            self.warnings.append(f'layer "{old.path}": it is no longer in the PSD, so {node.id} is switched off')
        return replace(old, digests=" ".join((digests | {"enabled": _GONE}).values()))


def _minus(one: tuple[float, float], other: tuple[float, float]) -> tuple[float, float]:
    return one[0] - other[0], one[1] - other[1]

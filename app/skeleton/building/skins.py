"""What wearing a skin decides: the attachments, the bones and constraints that are active, and their order."""

import numpy as np

from app.skeleton import limits, tables
from app.skeleton.building.animations import Animations
from app.skeleton.building.attachments import Attachments
from app.skeleton.building.constraints import Constraints
from app.skeleton.building.draft import Draft, Row
from app.skeleton.building.fields import inside, listed
from app.skeleton.reading import words
from app.skeleton.tables import Skin


class Skins:
    def __init__(self, draft: Draft, constraints: Constraints, attachments: Attachments, played: Animations) -> None:
        self._bones, self._slots, self._constraints = draft.bones, draft.slots, constraints.rows
        self._keyed_bones = [sorted(row["bones"]) for row in played.rows]
        self._names = len(draft.shown_names)
        self._default = attachments.skin_names.get("default", -1)
        self._rows: dict[int, dict[int, int]] = {}
        for (skin, slot, name), row in attachments.first_rows.items():
            self._rows.setdefault(skin, {})[draft.shown_name(slot, name)] = row
        self._children: list[list[int]] = [[] for _ in self._bones]
        for index, bone in enumerate(self._bones):
            if bone["parent"] >= 0:
                self._children[bone["parent"]].append(index)
        self._path_bones: dict[int, set[int]] = {}
        influences = attachments.influences.joined()["bone"]
        for shape in (row for row in attachments.rows if row["kind"] == tables.PATH_SHAPE):
            bones = influences[shape["influences"] : shape["influences_end"]].tolist()
            self._path_bones.setdefault(shape["slot"], set()).update(bones)
        self._own: dict[int, tuple[list[int], set[int]]] = {-1: ([], set())}
        for skin, entry in enumerate(attachments.skins):
            with inside("skin", entry.get("name")):
                named = (
                    (kind, name) for kind, word in enumerate(words.CONSTRAINTS) for name in listed(entry, word, str)
                )
                own = {constraints.named(kind, name)["values"] for kind, name in named}
                self._own[skin] = draft.bones_named(listed(entry, "bones", str)), own
        # No skin has a longer schedule than everything at once, so a rig that is too heavy fails as it opens.
        self._schedule([True] * len(self._bones), list(enumerate(self._constraints)))

    def worn(self, skin: int) -> Skin:
        """-1 is no skin. What a skin lacks comes from the default one."""
        attachments = np.full(self._names, -1, np.int64)
        for name, row in (self._rows.get(self._default, {}) | self._rows.get(skin, {})).items():
            attachments[name] = row if name else -1
        active, (bones, constraints) = [not bone["skin"] for bone in self._bones], self._own[skin]
        for bone in bones:
            while bone >= 0:
                active[bone], bone = True, self._bones[bone]["parent"]
        applied = [
            (index, row)
            for index, row in enumerate(self._constraints)
            if (not row["skin"] or row["values"] in constraints)
            and (self._source(row) < 0 or active[self._source(row)])
        ]
        return Skin(attachments, np.array(active, np.int64), np.array(self._schedule(active, applied), np.int64))

    def _source(self, row: Row) -> int:
        return int(self._slots[row["target"]]["bone"] if row["kind"] == tables.PATH else row["target"])

    def _schedule(self, active: list[bool], applied: list[tuple[int, Row]]) -> list[int]:
        """A bone is placed when it is first needed, and again after a constraint has moved one of its ancestors."""
        steps: list[int] = []
        placed: set[int] = set()

        def need(bone: int) -> None:
            line = []
            while bone >= 0 and active[bone] and bone not in placed:
                line.append(bone)
                bone = self._bones[bone]["parent"]
            placed.update(line)
            steps.extend(reversed(line))

        for index, row in applied:
            slides = row["kind"] == tables.SLIDER
            path = sorted(self._path_bones.get(row["target"], ())) if row["kind"] == tables.PATH else ()
            for bone in (self._source(row), *path, *row["bones"]):
                need(bone)
            steps.append(~index)
            stale = [*self._keyed_bones[row["animation"]]] if slides else [*row["bones"]]
            while stale:
                if (bone := stale.pop()) in placed:
                    placed.remove(bone)
                    stale += self._children[bone]
            placed.update(row["bones"])
            limits.within(len(steps), limits.BONE_UPDATES, "updates of bones in a pose")
        for bone in range(len(self._bones)):
            need(bone)
        return steps

"""The bones that stand for the scene's tree, named as the artist named its nodes."""

from collections.abc import Sequence

import numpy as np

from app.effect.steering import Steering
from app.record.capture import Capture
from app.record.spine.model import Bone, Names
from app.record.spine.poses import fit_bone, upright
from app.record.spine.sampling import span_times
from app.record.spine.timelines import Track

_STEP = 0.005
"""In seconds: how closely a target's own moves are followed."""


class Tree:
    """A node's bone stands where the node is at time 0, and only carries others. Unless `grouped`, there are none but
    the root and those that the game moves."""

    def __init__(self, capture: Capture, steerings: Sequence[Steering], *, grouped: bool) -> None:
        self._capture, self._steerings, self._grouped = capture, steerings, grouped
        self._effect, self._scale = capture.effects[capture.spans[0].part], capture.options.scale
        self._targets = list(dict.fromkeys(target for steering in steerings for target in steering.targets))
        self._names = Names(["root", *self._targets])
        self.root = Bone("root", "", None)
        self.bones = [self.root]
        self._holders: dict[str, Bone] = {}
        self._homes: dict[str, tuple[Bone, list[Track]]] = {}
        """For each target, the bone that it hangs from, and the keys of its own moves."""
        self._aims: dict[tuple[Bone, str], Bone] = {}
        for target in self._targets:
            self.holder(target)

    def label(self, node: str) -> str:
        return " ".join(self._effect.scene.nodes[node].name.split()) or node

    def _above(self, node: str) -> Bone:
        carriers = filter(None, (steering.carrier(node) for steering in self._steerings))
        parent = next(carriers, self._effect.scene.parents[node])
        return self.holder(parent) if parent else self.root

    def holder(self, node: str) -> Bone:
        """The bone that a node's pictures and children hang from."""
        if node not in self._holders:
            bone = self._above(node)
            if node in self._targets:
                bone = self._add_target(node, bone, self._place(node))
            elif self._grouped:
                bone = self.add(self.label(node), node, bone, place=self._place(node))
            self._holders[node] = bone
        return self._holders[node]

    def _place(self, node: str) -> tuple[float, float]:
        x, y = (self._effect.moment(0.0).matrix(node)[:, 2] * self._scale).round(1).tolist()
        return x, y

    def _add_target(self, node: str, parent: Bone, place: tuple[float, float]) -> Bone:
        """Its bone is named by its id, and stands at (0, 0) of one that is where the artist has the target."""
        label, moves = self.label(node), self._moves(node, place)
        self._homes[node] = parent, moves
        target = self._aims[parent, node] = Bone(node, node, self._home(label, node, parent, place, moves), place)
        self.bones.append(target)
        if not moves:
            return target
        # Its children's keys already have its moves in them.
        still = self.add(f"{label}.still", node, target, place=place)
        still.tracks = [track.negated() for track in moves]
        return still

    def _home(self, label: str, node: str, parent: Bone, place: tuple[float, float], moves: list[Track]) -> Bone:
        home = self.add(f"{label}.home", node, parent, place=place)
        if moves:
            home = self.add(f"{label}.keys", node, home, place=place)
            home.tracks = moves
        return home

    def _moves(self, node: str, place: tuple[float, float]) -> list[Track]:
        """From its place, in every animation. None if it stays there."""
        capture, motions = self._capture, []
        for span in capture.spans:
            (start, end), effect = span_times(capture, span), capture.effects[span.part]
            times = np.append(np.arange(0, end - start - _STEP / 2, _STEP).round(3), round(end - start, 6))
            # A loop's very end is its start again.
            places = [effect.moment(min(start + time, end - 1e-6)).matrix(node)[:, 2] for time in times.tolist()]
            motions.append(
                upright(span, times, np.array(places) * self._scale - place, capture.options.position_error / 2)
            )
        if max(np.abs(motion.origin).max() for motion in motions) <= 0.1:
            return []
        return fit_bone(motions, np.zeros((1, 2)), capture.options)

    def aim(self, parent: Bone, target: str, node: str) -> Bone:
        """A bone whose own position is a target's move as the children of `parent` see it.

        The game may move, turn or scale either side, so unless they share a parent it is a stand-in on the target."""
        if (parent, target) not in self._aims:
            (above, moves), label = self._homes[target], f"{self.label(node)}.{target}"
            real = self._aims[above, target]
            aim = self.add(label, node, self._home(label, node, parent, real.place, moves), place=real.place)
            aim.stands_on, self._aims[parent, target] = real, aim
        return self._aims[parent, target]

    def add(
        self, wish: str, node: str, parent: Bone, *, place: tuple[float, float] = (0, 0), numbered: bool = False
    ) -> Bone:
        self.bones.append(Bone(self._names.take(wish, numbered=numbered), node, parent, place))
        return self.bones[-1]

    def add_own(self, node: str, *, alone: bool, part: str = "") -> Bone:
        """For one of a node's pictures. The only one of a node without children takes the node's place and name."""
        if alone and node not in self._holders and not self._effect.scene.nodes[node].children:
            return self.add(self.label(node), node, self._above(node))
        return self.add(".".join(filter(None, [self.label(node), part])), node, self.holder(node), numbered=True)

    def put_above(self, children: Sequence[Bone], part: str) -> Bone:
        """A new bone between some bones and the parent that they share."""
        first = min(children, key=self.bones.index)
        assert first.parent
        bone = self.add(f"{self.label(first.node)}.{part}", first.node, first.parent, place=first.parent.place)
        self.bones.insert(self.bones.index(first), self.bones.pop())
        for child in children:
            child.parent = bone
        return bone

    def nearest(self, node: str) -> Bone:
        """A bone that exists anyway, for a slot that needs none of its own."""
        return self._holders.get(node) or self._above(node)

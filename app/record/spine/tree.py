"""The bones that stand for the scene's tree, named as the artist named its nodes."""

from collections.abc import Sequence

from app.effect.effect import Effect
from app.effect.steering import Steering
from app.record.spine.model import Bone, Names


class Tree:
    """A node's bone stands where the node is at time 0, and only carries others. Unless `grouped`, there are none but
    the root and those that the game moves."""

    def __init__(self, effect: Effect, steerings: Sequence[Steering], scale: float, *, grouped: bool) -> None:
        self._effect, self._steerings, self._scale, self._grouped = effect, steerings, scale, grouped
        self._targets = list(dict.fromkeys(target for steering in steerings for target in steering.targets))
        self._names = Names(["root", *self._targets])
        self.root = Bone("root", "", None)
        self.bones = [self.root]
        self._holders: dict[str, Bone] = {}
        for target in self._targets:
            self.holder(target)

    def label(self, node: str) -> str:
        return " ".join(self._effect.scene.nodes[node].name.split()) or node

    def _above(self, node: str) -> Bone:
        carriers = filter(None, (steering.carrier(node) for steering in self._steerings))
        parent = next(carriers, self._effect.scene.parents[node])
        return self.holder(parent) if parent else self.root

    def holder(self, node: str) -> Bone:
        """For a target that the game moves, it is named by its id and stands at (0, 0) of a bone of its own."""
        if node not in self._holders:
            bone, moves = self._above(node), node in self._targets
            if self._grouped or moves:
                x, y = (self._effect.moment(0.0).matrix(node)[:, 2] * self._scale).round(1).tolist()
                bone = self.add(self.label(node) + ".home" * moves, node, bone, place=(x, y))
            if moves:
                bone = Bone(node, node, bone, bone.place)
                self.bones.append(bone)
            self._holders[node] = bone
        return self._holders[node]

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

"""Walks the scene's tree and gathers its draw list."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace

from msgspec import structs

from app.draw.fluids import fluid_items
from app.draw.items import Batch, DrawList, Glow, Group, Item, map_items
from app.draw.layers import layer_item
from app.draw.letters import letter_items
from app.draw.lightning import lightning_items
from app.draw.moment import Moment
from app.draw.particles import system_items
from app.draw.skeletons import skeleton_items
from app.draw.styling import styles_of
from app.scene.scene import Scene
from app.sim.display.particles import Particles
from project_schema import nodes
from project_schema.codec.tree import walk
from project_schema.drawn import Lightning
from project_schema.fluid import Fluid
from project_schema.layers import Layer, TextLayer
from project_schema.light import Bloom
from project_schema.node import Mask
from project_schema.skeleton import Skeleton
from project_schema.styles import Styled
from project_schema.system import ParticleSystem
from project_schema.values import rgba

MASK_DEPTH = 4
"""A mask may itself be masked, this many deep."""


def build(moment: Moment, particles: Mapping[str, Particles], only: Collection[str] | None = None) -> DrawList:
    """`only` names the nodes that are drawn, with their children. The others still mask and light them."""
    project = moment.scene.project
    builder = _Builder(moment, particles, only)
    builder.seat_guests(only is None)
    roots = (node.id for node in project.nodes if node.id not in builder.guests)
    items = tuple(item for node_id in roots for item in builder.items(node_id, only is None, ()))
    canvas = project.canvas
    return DrawList(width=canvas.width, height=canvas.height, background=rgba(canvas.background), items=items)


def build_source(moment: Moment, particles: Mapping[str, Particles], node_id: str) -> tuple[Item, ...]:
    """One node with its children, as a fluid sees it: shown even if others hide it, and with its light as alpha."""
    builder = _Builder(moment, particles, None)
    builder.hidden = hidden_by(moment.scene, (node for node, _ in walk((moment.scene.nodes[node_id],)))) - {node_id}
    return map_items(builder.items(node_id, True, ()), _as_mask)


def hidden_by(scene: Scene, users: Iterable[nodes.Node]) -> set[str | None]:
    """The nodes that these use only as a mask, or only as a fluid's source."""
    uses = (
        use
        for node in users
        if scene.enabled(node.id)
        for use in (node.mask, *(node.sources if isinstance(node, Fluid) else ()))
    )
    return {use.node for use in uses if use and use.hide}


def _as_mask(item: Item) -> list[Item]:
    """An item drawn for its alpha, which added light would not leave."""
    if isinstance(item, Batch):
        return [replace(item, material=replace(item.material, blend="normal", lit=None, refraction=None))]
    return [] if isinstance(item, Glow) else [replace(item, blend="normal")]


class _Builder:
    def __init__(self, moment: Moment, particles: Mapping[str, Particles], only: Collection[str] | None) -> None:
        self._moment, self._particles, self._only = moment, particles, only or ()
        self.hidden = hidden_by(moment.scene, moment.scene.nodes.values())
        self._own: dict[str, list[Item]] = {}
        self._unseen = moment.scene.anchor.node if moment.scene.anchor else None
        self.guests: dict[str, tuple[str, str, bool]] = {}
        """The nodes that are drawn among a rig's slots: each one's rig and slot, and whether it is chosen."""

    def seat_guests(self, everything: bool) -> None:
        """A node whose rig is not drawn stays at its place in the tree."""
        scene = self._moment.scene
        for node in scene.nodes.values():
            rig = scene.rig(node.follow.node) if node.follow and node.follow.slot else None
            if not (node.follow and rig and node.follow.slot in rig.rig.slots):
                continue
            host, hidden = rig.node.id, set(filter(None, self.hidden))
            drawn = scene.exists(host, self._moment.time) and (everything or scene.is_within(host, self._only))
            if (
                drawn
                and host != self._unseen
                and not scene.is_within(host, hidden)
                and not scene.is_within(node.id, hidden)
            ):
                self.guests[node.id] = host, node.follow.slot or "", everything or scene.is_within(node.id, self._only)

    def items(self, node_id: str, chosen: bool, masking: tuple[str, ...]) -> tuple[Item, ...]:
        """A node with its children. `masking` lists the masked nodes that this is, in the end, the mask of."""
        if not self._moment.scene.exists(node_id, self._moment.time) or node_id in masking:
            return ()
        node, chosen = self._moment.node(node_id), chosen or node_id in self._only
        found = [*self._drawn_by(node, bool(masking))] if chosen else []
        for child in node.children:
            if masking or not (child.id in self.hidden or child.id in self.guests):
                found += self.items(child.id, chosen, masking)
        opacity = node.opacity if isinstance(node, nodes.Group) else 1.0
        if not found or opacity <= 0 or (node_id in self.hidden and not masking):
            return ()
        mask = self._mask(node.mask, (*masking, node_id))
        styles = styles_of(self._moment.of(node_id), node) if isinstance(node, nodes.Group) else ()
        blend = node.blend if isinstance(node, nodes.Group) else None
        if mask is None and opacity >= 1 and not styles and not blend:
            return tuple(found)
        invert = mask is not None and node.mask.invert
        group = Group(node=node_id, items=tuple(found), opacity=opacity, mask=mask, invert=invert)
        return (replace(group, isolated=True, styles=styles, blend=blend or "normal") if styles or blend else group,)

    def _mask(self, mask: Mask | None, masking: tuple[str, ...]) -> tuple[Item, ...] | None:
        if mask is None or mask.node is None or mask.node in masking or len(masking) > MASK_DEPTH:
            return None
        if not self._moment.scene.enabled(mask.node):
            return None
        return map_items(self.items(mask.node, True, masking), _as_mask)

    def _drawn_by(self, node: nodes.Node, as_mask: bool) -> list[Item]:
        if isinstance(node, Skeleton):
            if node.id == self._unseen and not as_mask:
                return []
            return self._skeleton(self._moment.of(node.id), node, {} if as_mask else self.guests)
        if node.id not in self._own:
            self._own[node.id] = [] if isinstance(node, nodes.Group) else self._styled(self._moment.of(node.id), node)
        return self._own[node.id]

    def _skeleton(self, moment: Moment, node: Skeleton, guests: Mapping[str, tuple[str, str, bool]]) -> list[Item]:
        """It fades and takes styles as one picture, with whatever is drawn among its slots."""
        seated: dict[str, list[Item]] = {}
        for guest, (host, slot, chosen) in guests.items():
            if host == node.id:
                seated.setdefault(slot, []).extend(self.items(guest, chosen, ()))
        items, styles = skeleton_items(moment, node, seated) if node.opacity > 0 else [], styles_of(moment, node)
        group = Group(node=node.id, items=tuple(items), opacity=node.opacity, isolated=bool(styles), styles=styles)
        return [group] if items and (styles or node.opacity < 1) else items

    def _styled(self, moment: Moment, node: nodes.Node) -> list[Item]:
        styles = styles_of(moment, node) if isinstance(node, Styled) else ()
        if not styles:
            return self._plain(moment, node)
        group = Group(node=node.id, items=(), isolated=True, styles=styles)
        if isinstance(node, Layer):
            # A layer fades and blends together with its styles.
            group = replace(group, opacity=node.opacity, blend=node.blend)
            node = structs.replace(node, opacity=1.0, blend="normal")
        items = self._plain(moment, node) if group.opacity > 0 else []
        return [replace(group, items=tuple(items))] if items else []

    def _plain(self, moment: Moment, node: nodes.Node) -> list[Item]:
        """What a node draws itself, before its styles."""
        if isinstance(node, ParticleSystem):
            return system_items(moment, node, self._particles[node.id])
        if isinstance(node, TextLayer) and (node.entrance or node.exit):
            return letter_items(moment, node)
        if isinstance(node, Layer) and (item := layer_item(moment, node)):
            return [item]
        if isinstance(node, Fluid):
            return fluid_items(moment, node)
        if isinstance(node, Lightning):
            return lightning_items(moment, node)
        if isinstance(node, Bloom) and node.strength:
            *channels, alpha = rgba(node.color)
            red, green, blue = (channel * alpha * node.strength for channel in channels)
            return [Glow(node=node.id, threshold=node.threshold, radius=node.radius, color=(red, green, blue))]
        return []

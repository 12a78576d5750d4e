"""Draws a tree of items onto a target of floats."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import get_args

from app.draw.items import Group, Item, Meshes, Sprites
from app.draw.materials import Blend
from app.draw.styles import Rgba
from app.draw.view import View
from app.gpu.batches import Draw, draws_of
from app.gpu.commands import BYTES, Commands, Target
from app.gpu.styles import styled
from app.gpu.texels import Texels
from app.rendering.boxes import Box, target_of, view_of
from app.rendering.filters import premultiplied

_MODES = get_args(Blend)


class Canvas:
    """One picture. Bloom must already have been turned into sprites."""

    def __init__(
        self, commands: Commands, texels: Texels, items: tuple[Item, ...], view: View,
        background: Rgba = (0.0, 0.0, 0.0, 0.0), *, saturate: bool = True,
    ) -> None:  # fmt: skip
        self._commands, self._texels, self._view, self._saturates = commands, texels, view, saturate
        self._box = Box(0, 0, view.width, view.height)
        self._bright = False
        """Whether a channel may have passed 1."""
        self.target = commands.clear(self._new_target(), premultiplied(background))
        self._draw_all(items)

    def bytes(self, *, straight: bool = False, bgra: bool = False) -> Target:
        target = self._commands.target(self._box, BYTES)
        return self._commands.fill("targets.bytes", target, self.target, straight=straight, bgra=bgra)

    def floats(self) -> Target:
        return self._commands.fill("targets.copied", self._commands.target(self._box), self.target)

    def _new_target(self) -> Target:
        return self._commands.target(self._box, self._commands.blendable)

    def _draw_all(self, items: tuple[Item, ...]) -> None:
        for item in items:
            if isinstance(item, Group) and item.isolated and item.mask is None:
                self._draw_isolated(item, item.opacity)
            elif isinstance(item, Group):
                self._draw_group(item)
            elif isinstance(item, Sprites | Meshes) and len(item):
                self._draw(item)

    def _draw_group(self, group: Group) -> None:
        fill = self._commands.fill
        self._saturate()
        before = fill("targets.copied", self._new_target(), self.target)
        self._draw_isolated(group, 1.0) if group.isolated else self._draw_all(group.items)
        self._saturate()
        mask, base, gain = None, group.opacity, 0.0
        if group.mask is not None:
            mask = Canvas(self._commands, self._texels, group.mask, self._view, saturate=False).target
            base, gain = (base, -base) if group.invert else (0.0, base)
        fill("targets.share", self.target, None, mask, blend="multiply", base=base, gain=gain)
        fill("targets.rest", self.target, before, mask, blend="sum", base=base, gain=gain)

    def _draw_isolated(self, group: Group, opacity: float) -> None:
        if (box := target_of(group, self._view)) is None:
            return
        drawn = Canvas(self._commands, self._texels, group.items, view_of(box, self._view)).bytes()
        drawn.box = box
        if (patch := styled(self._commands, drawn, group.styles, self._view)) is not None:
            with self._blending(group.blend, bright=True):
                mode = _MODES.index(group.blend)
                self._commands.fill(
                    "targets.composite", self.target, patch, blend=group.blend, opacity=opacity, blend_mode=mode
                )

    def _draw(self, batch: Sprites | Meshes) -> None:
        draws, material = draws_of(self._commands, self._texels, batch, self._view), batch.material
        if material.refraction:
            self._refract(draws)
            return
        entry = "with_features" if material.features else "plain"
        with self._blending(material.blend, bright=material.blend == "add" or batch.can_pass_white):
            for shader, counts, settings, bound in draws:
                settings = settings | {"blend_mode": _MODES.index(material.blend)}
                self._commands.draw(shader, entry, self.target, material.blend, counts, settings, **bound)

    def _refract(self, draws: list[Draw]) -> None:
        """A blend state has one alpha, and this needs two: the share replaced, and the alpha that replaces it."""
        commands = self._commands
        self._saturate()
        bent = self._new_target(), self._new_target()
        for bends_alpha, target in enumerate(bent):
            commands.clear(target)
            for shader, counts, settings, bound in draws:
                settings = settings | {"bends_alpha": bends_alpha}
                commands.draw(shader, "with_features", target, "normal", counts, settings, behind=self.target, **bound)
        commands.fill("targets.copied", self.target, bent[0], blend="erase")
        commands.fill("targets.bent", self.target, *bent, blend="sum")

    @contextmanager
    def _blending(self, blend: Blend, *, bright: bool) -> Iterator[None]:
        # Saturating between two added nodes would change nothing.
        if blend != "add":
            self._saturate()
        if blend == "multiply":
            self._commands.fill("targets.ones", self.target, blend="over white")
        yield
        if blend == "multiply":
            self._commands.fill("targets.ones", self.target, blend="off white")
        self._bright |= bright and self._saturates

    def _saturate(self) -> None:
        if self._bright:
            self._commands.fill("targets.ones", self.target, blend="least")
        self._bright = False

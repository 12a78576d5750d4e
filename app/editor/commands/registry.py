"""Commands by name. Menus, shortcuts and toolbar buttons are all made from these."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any, TypeAlias

import pygame
from pygame import FRect

from app.editor.i18n import tr
from app.editor.kit.menu import RULE, Item, menu_opener
from app.editor.kit.painter import Painter
from app.editor.kit.spots import command_mask, key_names
from app.editor.kit.widgets import icon_button

if TYPE_CHECKING:
    from app.editor.editor import Editor

Run: TypeAlias = Callable[["Editor"], object]
Items: TypeAlias = Callable[["Editor"], Sequence[Item]]
MENUS = ("File", "Edit", "Scene", "View", "Playback", "Help")
_MODIFIER_MASKS = (pygame.KMOD_CTRL, pygame.KMOD_GUI, pygame.KMOD_SHIFT, pygame.KMOD_ALT)


@dataclass(frozen=True, kw_only=True)
class Command:
    name: str
    label: str
    action: Run
    menu: str = ""
    group: int = 0
    """A menu lists its groups in order, with rules between them."""
    keys: tuple[str, ...] = ()
    """Shortcuts such as `Ctrl+Shift+S`, where Ctrl is Cmd on macOS. Menus show the first."""
    icon: str = ""
    repeats: bool = False
    enabled: Run = lambda _: True
    checked: Run = lambda _: False
    submenu: Items | None = None
    on_selection: bool = False
    """Whether a panel with a selection of its own, such as keys, takes it over. See `Panel.selection_actions`."""

    @property
    def shortcut(self) -> str:
        text = self.keys[0] if self.keys else ""
        return key_names(text)


COMMANDS: dict[str, Command] = {}


def command(name: str, label: str, **options: Any) -> Callable[[Run], Run]:
    """Register the decorated function. A name that is registered again is replaced."""

    def register(action: Run) -> Run:
        COMMANDS[name] = Command(name=name, label=label, action=action, **options)
        return action

    return register


def submenu(name: str, label: str, **options: Any) -> Callable[[Items], Items]:
    """Register a function that lists a submenu's items."""

    def register(items: Items) -> Items:
        command(name, label, submenu=items, enabled=items, **options)(items)
        return items

    return register


def chord(text: str) -> tuple[int, int]:
    """A shortcut's key code and modifier mask."""
    *held, key = text.split("+")
    masks = {"Ctrl": command_mask(), "Shift": pygame.KMOD_SHIFT, "Alt": pygame.KMOD_ALT}
    return pygame.key.key_code(key.lower()), sum(masks[name] for name in held)


def command_for(key: int, mods: int) -> Command | None:
    """Every modifier counts, so Control+K on macOS and Windows+K are not taken for K."""
    pressed = key, sum(mask for mask in _MODIFIER_MASKS if mods & mask)
    return next((found for found in COMMANDS.values() if pressed in map(chord, found.keys)), None)


def items_for(editor: "Editor", *names: str) -> list[Item]:
    """Menu items for commands. An empty name is a rule."""
    return [_item(editor, COMMANDS[name]) if name else RULE for name in names]


def _item(editor: "Editor", found: Command) -> Item:
    return Item(
        tr(found.label),
        partial(editor.run, found.name),
        found.shortcut,
        checked=bool(found.checked(editor)),
        enabled=editor.action_of(found.name) is not None,
        items=found.submenu(editor) if found.submenu else (),
    )


def menu_items(editor: "Editor", menu: str) -> list[Item]:
    listed = [found for found in COMMANDS.values() if found.menu == menu]
    names: list[str] = []
    for group in sorted({found.group for found in listed}):
        names += ["", *(found.name for found in listed if found.group == group)]
    return items_for(editor, *names[1:])


def command_button(p: Painter, editor: "Editor", name: str, rect: FRect, icon: str = "", **look: Any) -> None:
    found = COMMANDS[name]
    tip = f"{tr(found.label)}  ({found.shortcut})" if found.keys else tr(found.label)
    action = (
        menu_opener(editor.ui, rect, partial(found.submenu, editor)) if found.submenu else partial(editor.run, name)
    )
    icon_button(p, name, rect, icon or found.icon, action, tip, on=bool(found.checked(editor)), **look)

"""Commands by name. Menus, shortcuts and toolbar buttons are all made from these."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeAlias

from pygame import FRect
from pygame.event import Event

from app.editor.editor import COMMANDS, Command, Editor
from app.editor.i18n import tr
from app.editor.kit.buttons import icon_button
from app.editor.kit.keyboard import chord, chord_of
from app.editor.kit.menu import RULE, Item, menu_opener
from app.editor.kit.painter import Painter

Run: TypeAlias = Callable[[Editor], object]
Items: TypeAlias = Callable[[Editor], Sequence[Item]]
MENUS = ("File", "Edit", "Scene", "View", "Playback", "Help")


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


def run_shortcut(editor: Editor, event: Event) -> None:
    pressed = chord_of(event)
    found = next((found for found in COMMANDS.values() if pressed in map(chord, found.keys)), None)
    if found and (found.repeats or not editor.ui.repeating):
        editor.run(found.name)


def items_for(editor: Editor, *names: str) -> list[Item]:
    """Menu items for commands. An empty name is a rule."""
    return [_item(editor, COMMANDS[name]) if name else RULE for name in names]


def _item(editor: Editor, found: Command) -> Item:
    return Item(
        tr(found.label),
        partial(editor.run, found.name),
        found.shortcut,
        checked=bool(found.checked(editor)),
        enabled=editor.action_of(found.name) is not None,
        items=found.submenu(editor) if found.submenu else (),
    )


def menu_items(editor: Editor, menu: str) -> list[Item]:
    listed = [found for found in COMMANDS.values() if found.menu == menu]
    names: list[str] = []
    for group in sorted({found.group for found in listed}):
        names += ["", *(found.name for found in listed if found.group == group)]
    return items_for(editor, *names[1:])


def command_button(p: Painter, editor: Editor, name: str, rect: FRect, icon: str = "", **look: Any) -> None:
    found = COMMANDS[name]
    tip = f"{tr(found.label)}  ({found.shortcut})" if found.keys else tr(found.label)
    action = (
        menu_opener(editor.ui, rect, partial(found.submenu, editor)) if found.submenu else partial(editor.run, name)
    )
    icon_button(p, name, rect, icon or found.icon, action, tip, on=bool(found.checked(editor)), **look)

"""Copying a field's or a section's value, as the text that an override takes."""

from functools import partial

import pygame

from app.editor.i18n import tr
from app.editor.kit.menu import Item
from app.editor.model.slot import Slot
from app.errors import EmberstageError
from app.storage.overrides import override_text, override_value
from project_schema.codec.encode import plain


def clipboard_items(slot: Slot) -> list[Item]:
    def paste() -> None:
        if not (text := pygame.scrap.get_text().strip()):
            raise EmberstageError(tr("The clipboard holds no text."))
        slot.set(override_value(text))

    return [
        Item(tr("Copy value"), partial(_copy, slot), enabled=slot.value is not None),
        Item(tr("Paste value"), paste),
    ]


def _copy(slot: Slot) -> None:
    pygame.scrap.put_text(override_text(plain(slot.value)))

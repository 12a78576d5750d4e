"""A small dialog that asks for the fields of one struct."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from pygame import FRect

from app.editor.editor import Editor
from app.editor.i18n import tr
from app.editor.inspector.form import Form
from app.editor.kit import theme
from app.editor.kit.dialog import CHROME, Answer, Dialog
from app.editor.kit.painter import Painter
from app.editor.model.slot import Draft, Slot, slots_of
from project_schema.values import Spec

S = TypeVar("S", bound=Spec)


class FieldsDialog(Dialog, Generic[S]):
    """It stays open if `use` refuses the values. `hidden` fields keep the values that they came with."""

    def __init__(
        self, editor: Editor, title: str, struct: S, use: Callable[[S], object], hidden: Sequence[str] = ()
    ) -> None:
        super().__init__(editor.ui, title)
        self.form, self.draft, self._use, self._hidden = Form(editor), Draft(struct), use, hidden
        self.one_field = len(self._slots()) == 1

    def _slots(self) -> list[Slot]:
        return [slot for slot in slots_of(self.draft, "", self.draft.struct) if slot.path not in self._hidden]

    def size(self) -> tuple[float, float]:
        rows = len(self.draft.struct.__struct_fields__) - len(self._hidden)
        return 420, CHROME + rows * theme.ROW + 8

    def buttons(self) -> Sequence[Answer]:
        return [Answer(tr("OK"), self._accept), Answer(tr("Cancel"), self.close)]

    def _accept(self) -> None:
        self._use(self.draft.struct)
        self.close()

    def body(self, p: Painter, area: FRect) -> None:
        self.form.start(p, area.inflate(20, 0), area.y)
        self.form.fields(self._slots())

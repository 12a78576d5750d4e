"""Every English text that the editor can show."""

import ast
from pathlib import Path

import app.editor.shell
from app.editor.commands.registry import MENUS
from app.editor.editor import COMMANDS
from app.editor.i18n import title_of
from app.editor.inspector.curve import PRESETS
from app.editor.inspector.easing import FAMILIES, MODES
from project_schema.codec.describe import all_structs, fields_of, tag_of


def schema_texts():
    for struct in all_structs():
        yield title_of(tag_of(struct))
        for field in fields_of(struct).values():
            yield from (field.label, field.help)
            yield from (title_of(word) for word in (field.item or field).choices if word[0].isalpha())


def editor_texts():
    yield from (*MENUS, "Project", "Scene Object", "Simulation")
    yield from (command.label for command in COMMANDS.values())
    yield from map(title_of, ("linear", "step", *MODES, *FAMILIES, *PRESETS))
    for file in sorted(Path(app.editor.shell.__file__).parent.rglob("*.py")):
        for call in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            if isinstance(call, ast.Call) and getattr(call.func, "id", "") == "tr":
                yield from (text.value for text in call.args if isinstance(text, ast.Constant))

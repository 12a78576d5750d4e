"""Every English text that the editor can show."""

import ast
import re
from pathlib import Path

import app.editor.shell
from app.editor.commands import animations, revise
from app.editor.commands.registry import MENUS
from app.editor.editor import COMMANDS
from app.editor.i18n import title_of
from app.editor.inspector.curve import PRESETS
from app.editor.inspector.easing import FAMILIES, MODES
from project_schema.codec.describe import all_structs, fields_of, tag_of

_REPORTING = re.compile(r"(EmberstageError|PathError|Problem|warn|(warnings|notes)\.append)$")


def schema_texts():
    for struct in (*all_structs(), animations.Chain, animations.Stagger, revise.Retime, revise.Resize, revise.Recolor):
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


def message_templates():
    """The words of each error that the engine raises and each warning that it gives, with `{}` for the fields."""
    root = Path(app.editor.shell.__file__).parents[2]
    for file in (file for package in ("app", "project_schema") for file in (root / package).rglob("*.py")):
        if file.relative_to(root).parts[1] in ("api.py", "cli", "editor"):
            continue
        for call in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            if isinstance(call, ast.Call) and _REPORTING.search(ast.unparse(call.func)):
                for text in call.args:
                    parts = text.values if isinstance(text, ast.JoinedStr) else [text]
                    yield "".join(str(part.value) if isinstance(part, ast.Constant) else "{}" for part in parts)

"""Every field of the schema has help, a translation and a control that changes it."""

from dataclasses import replace as with_hints
from string import Formatter

import pytest

from app.editor.i18n import translations
from app.editor.inspector.animation_names import names_animation
from app.editor.inspector.panel import ELSEWHERE
from app.editor.model.nodes import NODE_TYPES
from app.editor.model.slot import Slot, new_struct, starting_value
from project_schema.codec.describe import all_structs, fields_of, tag_of
from project_schema.codec.paths import value_at, with_value
from project_schema.cues import Cue
from project_schema.project import Animation, Project, Track, TrackKey
from project_schema.psd import PsdLayer, PsdSource
from project_schema.values import Key, Range, Stop
from tests.editor.texts import editor_texts, schema_texts

# These have editors of their own, with their own tests.
OWN_EDITORS = (Animation, Cue, PsdSource, PsdLayer, Track, TrackKey, Key, Stop, Range)
OTHERS = tuple(new_struct(kind, id=f"{which}_{tag_of(kind)}") for kind in NODE_TYPES for which in ("other", "third"))


def test_every_field_has_a_label_and_help():
    fields = ((struct, field) for struct in all_structs() for field in fields_of(struct).values())
    assert [f"{struct.__name__}.{field.name}" for struct, field in fields if not (field.label and field.help)] == []


def test_every_text_has_a_translation():
    chinese = translations("zh")
    assert [text for text in dict.fromkeys((*schema_texts(), *editor_texts())) if text and text not in chinese] == []


def test_translations_keep_their_placeholders():
    def names(text):
        return {name for _, name, _, _ in Formatter().parse(text) if name}

    assert [text for text, chinese in translations("zh").items() if names(text) != names(chinese)] == []


def cases(project, prefix, seen):
    """A project, a path and a field for each field under a path, once for each struct that has it."""
    struct = value_at(project, prefix) if prefix else project
    for name, field in fields_of(type(struct)).items():
        # An inherited field is the same field.
        owner = next(base for base in type(struct).__mro__ if name in vars(base).get("__annotations__", ()))
        if name in ELSEWHERE or (owner, name) in seen:
            continue
        seen.add((owner, name))
        path, shown = f"{prefix}.{name}".lstrip("."), project
        if field.when:
            shown = with_value(project, f"{prefix}.{field.when[0]}", field.when[1][0])
        yield shown, path, field
        if field.kind == "list" and name != "plays_in":
            field, first = field.item, "other_particles" if field.item.kind == "node" else starting_value(field.item)
            shown, path = with_value(shown, path, (first,)), f"{path}.0"
            yield shown, path, with_hints(field, optional=False)
        for kind in field.structs:
            yield from cases(with_value(shown, path, new_struct(kind)), path, seen)


def all_cases():
    seen = set()
    yield from cases(Project(nodes=OTHERS), "", seen)
    for kind in NODE_TYPES:
        yield from cases(Project(nodes=(new_struct(kind, id="n"), *OTHERS)), "n", seen)


def other_number(field, value):
    value = value.min if isinstance(value, Range) else value if isinstance(value, int | float) else 0
    return next(
        str(new) for new in (value + 1, value - 1, value / 2) if field.low <= new <= field.high and new != value
    )


def choose_another(ed, path):
    ed.click(path)
    item = next(item for item in ed.ui.popups[-1].items if not item.checked and item.label != "None")
    ed.click(f"menu:{item.label}")


def operate(ed, path, field):
    value = ed.get(path)
    match field.kind:
        case "float" | "int" | "seed" | "number":
            ed.enter(f"{path}.min" if isinstance(value, Range) else path, other_number(field, value))
        case "vec2":
            ed.enter(f"{path}.y", other_number(field, value[1]))
        case "bool" if field.name == "enabled" and not ed.find(path):
            ed.click(f"{path.rpartition('.')[0]}:on")
        case "bool" | "gradient":
            ed.click(path)
        case "text" | "script" | "color":
            ed.enter(path, {"text": "seed=2", "script": "v.a = 1;", "color": "#123456"}[field.kind])
        case "choice" | "node" | "ease":
            choose_another(ed, path)
        case "struct":
            choose_another(ed, f"{path}.type")
        case "curve":
            ed.click(path)
            ed.enter("curve:0.value", "0.25")
        case "asset":
            ed.click(path)
            ed.enter("asset:path", "some.file")
        case "list" if field.item.kind == "node" or len(field.item.structs) > 1:
            choose_another(ed, f"{path}:add")
        case "list":
            ed.click(f"{path}:add")
        case kind:
            pytest.fail(f"nothing here can work a field of kind {kind}")


def show(ed, project, path, field):
    """Search for the field, as a user would."""
    ed.ui.close_popups()
    ed.document.load(project)
    ed.document.select(["n"] if path.startswith("n.") else [])
    ed.shell.inspector.scroll.offset = 0
    ed.search(field.label)


@pytest.mark.slow
def test_every_field_has_a_control_that_changes_it(open_editor):
    ed, reached = open_editor((700, 800)), set()
    ed.ui.panels = [ed.shell.inspector]
    for project, path, field in all_cases():
        reached.add(type(value_at(project, path.rpartition(".")[0]) if "." in path else project))
        reached.update(field.structs)
        show(ed, project, path, field if field.label else with_hints(field, label=path.split(".")[-2]))
        if field.name == "plays_in" or names_animation(Slot(ed.document, path, field)):
            continue  # Their menus list the project's animations, and test_animations works them.
        if field.among:
            continue  # Their menus list a rig's names, and test_rigs works them.
        if field.optional and ed.get(path) is None and field.kind not in ("node", "asset"):
            ed.click(f"{path}:on")
            assert ed.get(path) is not None, path
        if field.kind != "struct" or len(field.structs) > 1:
            before = ed.get(path)
            operate(ed, path, field)
            assert ed.get(path) != before, (path, ed.editor.notice, ed.ui.entry and ed.ui.entry.error)
    assert set(all_structs()) - reached <= {*OWN_EDITORS, *(kind for kind in NODE_TYPES if not own_fields(kind))}


def own_fields(kind):
    return vars(kind).get("__annotations__")

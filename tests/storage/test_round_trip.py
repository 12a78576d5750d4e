"""Every field survives every form. The projects are made from the schema, so a new field is covered by itself."""

import difflib

import numpy as np
import pytest

import emberstage
from app.draw.view import View
from app.effect.loading import open_project
from app.storage.links import with_links
from app.storage.save import save_project
from project_schema.codec.decode import decode_project, set_checked
from project_schema.codec.describe import all_structs, fields_of, tag_of
from project_schema.codec.encode import plain, to_plain
from project_schema.codec.json_schema import json_schema
from project_schema.cues import Cue
from project_schema.node import NodeBase
from project_schema.project import Animation, Project, Timeline
from project_schema.values import Spec
from tests.shared import UNDER_WINE
from tests.skeleton.rigs import save_rig, windmill
from tests.storage.samples import FIXTURES, picture, written

NODES = fields_of(Project)["nodes"].item.structs
TURNS = max(len(f.structs) for struct in all_structs() for f in fields_of(struct).values())
ASSETS = {"image": "art/图 1.png", "font": "art/font.ttf", "vector_field": "art/图 1.png", "project": "clip.ember.yaml"}
ASSETS |= {"skeleton": "rig/mill.json", "atlas": "rig/mill.atlas"}
TEXTS = ("1e3", "no", "a: b #c", "null", "金币\n'x'", " 08 ")


def other(field, turn, drawn):
    """A valid value that is not the default. `turn` picks among a field's types."""
    default = field.initial if field.default is None else field.default
    match field.kind:
        case "struct":
            return block(field.structs[turn % len(field.structs)], turn, drawn)
        case "list":
            return [other(field.item, turn, drawn)]
        case "curve" | "gradient":
            return [other(field.item, turn, drawn) | {"at": at} for at in (0.125, 1)]
        case "float" | "int" | "number" | "vec2":
            start = default if isinstance(default, int | float) else 10 if field.kind == "vec2" else 0
            step = 1 if field.kind == "int" else 0.1
            number = max(start + step, field.low) if start + step <= field.high else min(start, field.high) - step
            return {"number": {"min": number, "max": max(start, field.low)}, "vec2": [number] * 2}.get(
                field.kind, number
            )
        case "bool":
            return default if drawn and field.name == "enabled" else not default
        case "choice":
            options = [choice for choice in field.choices if choice != field.default]
            return options[turn % len(options)]
        case "node":
            return f"plain_{(field.refers or ('image',))[0]}"
        case "asset":
            return ASSETS[field.asset]
    if field.among:
        return {"animations": "turn", "skins": "cold", "bones": "tip", "slots": "body"}[field.among]
    fixed = {"seed": -(2**70), "color": "#123456cc", "ease": [0.1, 0.2, 0.3, 1.4], "script": "0.25 < 0", "keyed": 3}
    return fixed.get(field.kind, "v_name" if field.name == "name" and drawn else TEXTS[turn % len(TEXTS)])


def block(struct, turn, drawn):
    fixed = {"type": tag_of(struct)} if tag_of(struct) else {}
    if issubclass(struct, NodeBase):
        fixed |= {"id": f"my_{tag_of(struct)}", "children": [{"type": "group", "id": f"in_{tag_of(struct)}"}]}
    elif struct is Project:
        plain_nodes = [{"type": tag_of(node), "id": f"plain_{tag_of(node)}"} for node in NODES]
        fixed = {"schema_version": 4, "nodes": [block(node, turn, drawn) for node in NODES] + plain_nodes}
    elif "target" in fields_of(struct) and "keys" in fields_of(struct):
        fixed = {"target": "camera.rotation"}
    elif issubclass(struct, Cue):
        fixed = {"when": "birth", "node": "plain_particles"}
    elif struct is Animation:
        # A loop has no joins.
        joins = {"loop": True, "after": None, "into": None} if turn % 2 else {"loop": False}
        fixed = {"name": "other", "after": "main", "into": "main", "set": ["seed=3"]} | joins
    elif struct is Timeline:
        fixed = {"name": "main"}
    fixed |= {"plays_in": ["main"]} if issubclass(struct, NodeBase) else {}
    return {name: other(field, turn, drawn) for name, field in fields_of(struct).items() if name not in fixed} | fixed


def changed_fields(value):
    if isinstance(value, Spec):
        for name, field in fields_of(type(value)).items():
            if getattr(value, name) != field.default:
                yield type(value), name
            yield from changed_fields(getattr(value, name))
    elif isinstance(value, tuple):
        for item in value:
            yield from changed_fields(item)


@pytest.fixture
def home(tmp_path):
    import pygame

    picture(tmp_path / "home" / ASSETS["image"], (40, 200, 90, 255), (16, 16))
    font = pygame.__path__[0] + "/" + pygame.font.get_default_font()
    with open(font, "rb") as file:  # noqa: PTH123
        written(tmp_path / "home" / ASSETS["font"], file.read())
    save_rig(tmp_path / "home" / "rig", windmill())
    clip = "canvas: {width: 16, height: 16}\nnodes: [{type: image, id: a, image: art/图 1.png}]"
    return written(tmp_path / "home" / ASSETS["project"], clip).parent


def test_the_generated_projects_change_every_field():
    seen = {pair for turn in range(TURNS) for pair in changed_fields(decode_project(block(Project, turn, False)))}
    assert {(struct, name) for struct in all_structs() for name in fields_of(struct)} - seen == {
        (Project, "schema_version")
    }


@pytest.mark.parametrize("ending", ["yaml", "json", "zip"])
def test_every_field_survives_and_saving_twice_gives_the_same_bytes(home, ending):
    first, second = home / f"a.ember.{ending}", home / f"b.ember.{ending}"
    for turn in range(TURNS):
        project = decode_project(block(Project, turn, False))
        assert save_project(project, first).warnings == []
        opened = open_project(first)
        assert opened.project == project
        save_project(opened.project, second, opened.folder)
        assert first.read_bytes() == second.read_bytes()


def test_every_form_draws_the_same_frames(home, tmp_path):
    project = set_checked(decode_project(block(Project, 0, True)), "timeline.loop", False)
    frames = []
    for ending in ("yaml", "json", "zip"):
        save_project(project, tmp_path / ending / f"a.ember.{ending}", home)
        effect = emberstage.load(tmp_path / ending / f"a.ember.{ending}")
        assert effect.asset_problems() == []
        assert with_links(effect.project, lambda *_: "") == with_links(project, lambda *_: "")
        frames.append(effect.render(0.6, View.of_canvas(256, 256, 0.5)))
    assert np.ptp(frames[0], axis=(0, 1)).max() > 20
    assert (frames[0] == frames[1]).all() and (frames[0] == frames[2]).all()


def test_what_is_saved_follows_the_json_schema():
    if UNDER_WINE:
        pytest.importorskip("rpds", reason="Wine 8 lacks a library that Rust extensions load", exc_type=ImportError)
    import jsonschema

    validator = jsonschema.Draft202012Validator(json_schema())
    assert validator.is_valid(to_plain(decode_project(block(Project, 1, False))))
    assert not validator.is_valid({"canvas": {"width": 0}})


@pytest.mark.parametrize("ending", ["yaml", "json"])
def test_one_edit_changes_one_line(tmp_path, ending):
    project, path = open_project(FIXTURES / "v3-sparks.ember.yaml").project, tmp_path / f"a.ember.{ending}"
    texts = []
    for version in (project, set_checked(project, "sparks.particle.speed", 301)):
        save_project(version, path)
        texts.append(path.read_text().splitlines())
    assert [line[0] for line in difflib.ndiff(*texts) if line[0] in "+-"] == ["-", "+"]


def test_defaults_are_left_out():
    assert plain(decode_project({"canvas": {"width": 1024.0}, "name": "Untitled"})) == {"schema_version": 4}

"""Files as people save them open like clean ones, and wrong ones are explained."""

import json
import tracemalloc

import pytest
import yaml

from app.effect.loading import open_project, parse_overrides
from app.errors import EmberstageError
from project_schema.values import Range
from tests.storage.samples import FIXTURES, SPARKS, picture, refusal, using, written

CLEAN = open_project(FIXTURES / "v3-sparks.ember.yaml").project
JSON = json.dumps(yaml.safe_load(SPARKS), indent="\t")


@pytest.mark.parametrize("ending", ["yaml", "json"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("newline", ["\r\n", "\r"])
def test_encodings_and_line_ends(tmp_path, ending, encoding, newline):
    text = (SPARKS if ending == "yaml" else JSON).replace("\n", newline)
    assert open_project(written(tmp_path / f"火花 100%.ember.{ending}", text.encode(encoding))).project == CLEAN


@pytest.mark.parametrize(("encoding", "name"), [("gbk", "金币特效"), ("cp1252", "Étoile dorée")])
def test_a_legacy_encoding_is_read_with_a_warning(tmp_path, encoding, name):
    opened = open_project(written(tmp_path / "a.ember.yaml", f"name: {name}\n".encode(encoding)))
    assert opened.project.name == name and "not UTF-8" in opened.warnings[0]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("speed: 300", "speed: 3e2"),
        ("speed: 300", 'speed: " 300 "'),
        ("speed: 300", "speed: ３００"),
        ("width: 512", "width: 512.0"),
        ("count: 9", "count: 09"),
        ("rotation: -20", "rotation: −20"),
        ("damping: 0.5", "damping: .5"),
        ('"#ff8800"', "'#F80'"),
        ('"#ff8800"', '"#FF8800FF"'),
        ("blend: add", "blend: Add"),
        (SPARKS, f"```yaml\n{SPARKS}```\n"),
        ("type: circle", "type: CIRCLE"),
        ("ease_in", "Ease-In"),
        ("schema_version: 3", 'schema_version: "3.0"'),
        ("name: Sparks", "name: Sparks # a note\ncamera:"),
        ("[{at: 0, value: 0}, {at: 1, value: 20}]", "[{at: 1, value: '20'}, {at: 0, value: 0}]"),
        ("{width: 512, height: 512}", "{width: &side 512, <<: {height: *side}}"),
    ],
)
def test_yaml_spellings(tmp_path, old, new):
    assert old in SPARKS
    assert open_project(written(tmp_path / "a.ember.yaml", SPARKS.replace(old, new))).project == CLEAN


def test_json_comments_and_trailing_commas(tmp_path):
    text = "// top\n" + JSON.replace('"seed": 5,', '/* a\n"b" */ "seed": 5, // c').replace("\n\t]", ",\n\t]")
    assert open_project(written(tmp_path / "a.ember.json", text[:-1] + ",}")).project == CLEAN


@pytest.mark.parametrize("name", ["007", "1.50", "no", "2024-13-45", "1:30", "1e3"])
def test_text_stays_text(tmp_path, name):
    assert open_project(written(tmp_path / "a.ember.yaml", f"name: {name}")).project.name == name


def test_backslashes_and_letter_case_in_asset_paths(tmp_path):
    picture(tmp_path / "Art 图" / "Coin%20.png")
    project = open_project(written(tmp_path / "a.ember.yaml", using(r"art 图\COIN%20.PNG"))).project
    # Where the disk ignores case, the name works as it was typed.
    ignores_case = (tmp_path / "A.ember.yaml").exists()
    assert project.nodes[0].appearance.images == ("art 图/COIN%20.PNG" if ignores_case else "Art 图/Coin%20.png",)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"#ff8800"', "#ff8800", ":14: sparks.appearance.color: is empty; quote the colour"),
        ("height: 512}", "background: #ff8800}", ":4: quote the colour"),
        ("blend: add", "blend: add\n    blend: normal", ":14: sparks.appearance.blend: duplicate key"),
        ("damping: 0.5", "damping: 0,5", ":11: sparks.particle.damping: a decimal comma"),
        ("speed: 300", 'speed: "1,5"', ":11: sparks.particle.speed: '1,5': a decimal comma"),
        ("emission:", "emision:", ":9: sparks.emision: unknown key; did you mean 'emission'?"),
        ("speed: 300", "speed: .nan", ":11: sparks.particle.speed: must be a finite number, not NaN"),
        ("speed: 300", "speed: 1e999", ":11: sparks.particle.speed: must be from"),
        ("speed: 300", "speed: 3 * (", ":11: sparks.particle.speed: '3 * (' is not a number or a valid expression"),
        ("speed: 300", "speed:300", "needs a space after the colon"),
        ("count: 9", "count: 9.5", ":9: sparks.emission.bursts.0.count: expected a whole number"),
        ("id: pull", "id: sparks", ":18: sparks.id: duplicate id"),
        ("id: pull", "id: canvas", "is a top-level key"),
        ("id: pull", "id: a.b", "cannot hold a dot"),
        ("[sparks]", "[spark]", ":18: pull.affects.0: no node has the id 'spark'; did you mean 'sparks'?"),
        ("[sparks]", "[pull]", "is a node of type field, not particles"),
        (
            "  modifiers:",
            "  triggers: [{emit: sparks}]\n  modifiers:",
            ":16: sparks.triggers: the triggers form a cycle",
        ),
        ("pull.strength", "pull.falloff", ":20: tracks.0.target: pull.falloff: pull.falloff cannot be animated"),
        ("value: 20", "value: [1, 2]", ":20: tracks.0.keys.1.value: expected a number"),
        ("schema_version: 3", "schema_version: 5", ":1: schema_version: version 5 is from a newer"),
        ("name: Sparks", "name：Sparks", ":2: a full-width colon"),
        ("  shape", "\tshape", ":10: YAML is indented with spaces"),
        ("name: Sparks", "name: !!python/name:os.system", ":2: YAML tags"),
        ("blend: add", 'images: ["C:\\new\\tex.png"]', ":13: sparks.appearance.images.0"),
        (SPARKS, "# nothing\n", ":1: the file is empty"),
    ],
)
def test_a_fault_gets_its_line_field_and_cause(tmp_path, old, new, message):
    assert message in refusal(written(tmp_path / "a.ember.yaml", SPARKS.replace(old, new)))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{\n"timeline": {"duration": 1,5}}', ":2: timeline.duration: a decimal comma"),
        ('{"seed": 1,\n"seed": 2}', ":2: seed: duplicate key: it is also on line 1"),
        ('{\n\n"camera": {"zoom": NaN}}', ":3: camera.zoom: must be a finite number"),
        ('{"seed": 1\n"name": "a"}', ":2: not valid JSON: expected a comma"),
        ('{"nodes": [', "cut short"),
    ],
)
def test_json_faults(tmp_path, text, message):
    assert message in refusal(written(tmp_path / "a.ember.json", text))


def test_every_problem_is_listed_once(tmp_path):
    text = SPARKS.replace("width: 512", "width: 0").replace("type: particles", "type: particle")
    lines = refusal(written(tmp_path / "a.ember.yaml", text.replace("value: 20", "value: x"))).split("\n")
    assert [line.split(".yaml:")[1].split(":")[0] for line in lines] == ["4", "6", "20"]


def test_a_node_cannot_follow_a_path_that_it_carries(tmp_path):
    text = "nodes: [{type: group, id: a, path_motion: {path: b}, children: [{type: path, id: b}]}]"
    assert "a.path_motion: the paths and parents form a cycle" in refusal(written(tmp_path / "a.ember.yaml", text))


def nested(levels):
    return "nodes: " + "".join(f"[{{type: group, id: g{n}, children: " for n in range(levels)) + "[]" + "}]" * levels


def system(fields):
    return f"nodes:\n- {{type: particles, id: a, {fields}}}\n"


BOMB = "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n},' * 10}]\n" for n in range(12))
MANY = "emission: {rate: 300000, max_particles: 2000000}"
CHILD = "- {type: particles, id: b, emission: {max_particles: 2000000}}"
LIMITS = {
    "size": ("#" * (17 << 20), "16 MB"),
    "brackets": ("name: " + "[" * 100_000, "nesting"),
    "groups": (nested(65), "nesting"),
    "nodes": ("nodes:\n" + "".join(f"- {{type: group, id: n{n}}}\n" for n in range(2001)), "2,000 nodes"),
    "aliases": (BOMB, "aliases expand"),
    "own alias": ("nodes: &a [*a]", "alias"),
    "side": ("canvas: {width: 16385}", "16,384"),
    "pixels": ("canvas: {width: 16384, height: 16384}", "67,108,864 pixels"),
    "timeline": ("timeline: {duration: 601}", "600 s"),
    "alive": (system(MANY + ", particle: {lifetime: 9}") + CHILD.replace("000}", "000, rate: 99}"), "2,000,000"),
    "trails": (system(MANY + ", modifiers: {trail: {}}"), "trail segments"),
    "sub-emitters": (system(MANY + ", triggers: [{emit: b, count: 9}]") + CHILD, "sub-emitters"),
    "births": (system("emission: {bursts: [{count: 2000000, shots: 9, interval: 0}]}"), "births in one step"),
}


@pytest.mark.parametrize("limit", LIMITS)
def test_a_limit_is_refused_without_a_large_allocation(tmp_path, limit):
    text, message = LIMITS[limit]
    path = written(tmp_path / "a.ember.yaml", text)
    tracemalloc.start()
    try:
        assert message in refusal(path)
        assert tracemalloc.get_traced_memory()[1] < 30 << 20
    finally:
        tracemalloc.stop()


def test_the_limits_themselves_are_allowed(tmp_path):
    assert open_project(written(tmp_path / "a.ember.yaml", nested(64))).project.nodes
    many = "nodes:\n" + "".join(f"- {{type: particles, id: n{n}}}\n" for n in range(2000))
    assert len(open_project(written(tmp_path / "b.ember.yaml", many)).project.nodes) == 2000


def test_overrides():
    texts = ["sparks.appearance.color=#0F0", "sparks.particle.speed={min: 1, max: 2}", "sparks.shape.type=rect"]
    texts += ["sparks.shape.size=[3, 4]", "sparks.emission.bursts.0.count=2", "name=a=b", "pull.affects=null"]
    project = open_project(FIXTURES / "v3-sparks.ember.yaml", parse_overrides(texts)).project
    sparks, pull = project.nodes
    assert (sparks.appearance.color, sparks.particle.speed) == ("#00ff00", Range(min=1, max=2))
    assert (sparks.shape.size, sparks.emission.bursts[0].count, project.name, pull.affects) == ((3, 4), 2, "a=b", None)


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        ("spark.seed", 1, "did you mean 'sparks'"),
        ("sparks.emission.bursts.3.count", 1, "no item '3'"),
        ("canvas.width", -1, "must be from 1"),
        ("sparks.id", "b", "cannot be changed"),
        ("sparks.particle.size", "1 +", "valid expression"),
    ],
)
def test_a_bad_override_is_named(path, value, message):
    with pytest.raises(EmberstageError, match=f"{path}.*{message}"):
        open_project(FIXTURES / "v3-sparks.ember.yaml", {path: value})

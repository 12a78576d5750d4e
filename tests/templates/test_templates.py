"""Every template's preset, run as `emberstage export` runs it, and what each job's client asked for."""

import json

import pytest
from PIL import Image

import emberstage
from app.cli.main import main
from app.effect.loading import template_names


def read(file):
    return json.loads(file.read_text(encoding="utf-8"))


def events(skeleton):
    return [event["name"] for animation in skeleton["animations"].values() for event in animation.get("events", [])]


def coins(out):
    skeleton = read(out / "coins/coins.json")
    assert len(skeleton["bones"]) <= 60 and events(skeleton) == ["arrival"] * 12
    assert max(Image.open(out / "coins/coins.png").size) <= 1024


def shine(out):
    frames = read(out / "shine/shine.json")["frames"].values()
    assert [frame["sourceSize"] for frame in frames] == [{"w": 256, "h": 96}] * 16
    assert min(frame["frame"]["w"] for frame in frames) < 20


def card_glow(out):
    pages = [Image.open(file) for file in out.glob("*/*.png")]
    assert len({page.tobytes() for page in pages}) == len(pages) == 4 and all(max(page.size) <= 2048 for page in pages)


def chest(out):
    assert all(len(read(out / part / "chest.json")["bones"]) > 10 for part in ("front", "back"))


def dissolve(out):
    sheets = [read(file) for file in out.glob("*/*.json")]
    assert len(sheets) == 2 and sheets[0]["frames"] != sheets[1]["frames"]
    assert all(frame["trimmed"] for sheet in sheets for frame in sheet["frames"].values())


def level_up(out):
    assert events(read(out / "level-up/level-up.json")) == ["impact", "settled", "leaving"]


def confetti(out):
    assert list(read(out / "confetti/confetti.json")["animations"]) == ["intro", "loop", "outro"]


def pop(out):
    sheet = read(out / "pop/pop.json")
    assert [len({frame["frame"][axis] for frame in sheet["frames"].values()}) for axis in "xy"] == [4, 4]
    assert sheet["meta"]["premultipliedAlpha"] and (out / "pop/pop.motion.png").exists()


def progress(out):
    assert not emberstage.load("template:progress").scene.matrix("head", 0)[:, 2].any()
    frames = read(out / "progress/progress.json")["frames"].values()
    assert [frame["anchor"] for frame in frames] == [{"x": 0.5, "y": 0.5}] * 16


def portal(out):
    animation = Image.open(out / "portal.webp")
    assert animation.n_frames > 20 and animation.info["loop"] == 0


def sword_slash(out):
    skeleton = read(out / "knight/knight.json")
    assert list(skeleton["animations"]) == ["idle", "slash"] and events(skeleton) == ["swing", "hit"]
    slots = [slot["name"] for slot in skeleton["slots"]]
    assert slots.index("head") < slots.index("Trail.trail.1") < slots.index("sword")


def reward_panel(out):
    skeleton = read(out / "reward-panel/reward-panel.json")
    assert set(skeleton["animations"]) == {"in", "idle", "out"} and events(skeleton) == ["reveal", "counted"]


def big_win(out):
    bones = [len(read(next((out / tier).glob("*.json")))["bones"]) for tier in ("big", "big_mega", "big_epic")]
    assert bones[0] < bones[1] < bones[2]


def card_reveal(out):
    assert len({file.read_bytes() for file in out.glob("*/*.png")}) == 3


def button(out):
    skeleton = read(out / "button/button.json")
    assert set(skeleton["animations"]) == {"idle", "press"} and events(skeleton) == ["click"]
    assert (out / "button/button.png").stat().st_size < 100_000


def lightning_chain(out):
    assert events(read(out / "lightning-chain/lightning-chain.json")) == ["hit"] * 3


def galaxy(out):
    assert sum(map(len, emberstage.load("template:galaxy").particles(1).values())) >= 200_000


JOBS = {
    job.__name__.replace("_", "-"): job
    for job in (
        coins,
        shine,
        card_glow,
        chest,
        dissolve,
        level_up,
        confetti,
        pop,
        progress,
        portal,
        sword_slash,
        reward_panel,
        big_win,
        card_reveal,
        button,
        lightning_chain,
        galaxy,
    )
}


SLOW = {"big-win", "button", "card-reveal", "galaxy", "lightning-chain", "reward-panel", "smoke-puff", "splash"}
NAMES = [pytest.param(name, marks=[pytest.mark.slow] * (name in SLOW)) for name in sorted({*template_names(), *JOBS})]


@pytest.mark.slow
@pytest.mark.parametrize("name", NAMES)
def test_its_preset_exports_what_the_job_asks_for(name, tmp_path, monkeypatch):
    # The suite already keeps every core busy.
    monkeypatch.setattr("app.record.requests.cores", lambda: 1)
    effect = emberstage.load(f"template:{name}")
    assert effect.warnings == [] and effect.image(effect.project.timeline.duration * 0.4)[..., 3].max() > 100
    assert main(["export", f"template:{name}", "-o", str(tmp_path)]) == 0
    assert any(file.stat().st_size > 1000 for file in tmp_path.rglob("*.*"))
    if name in JOBS:
        JOBS[name](tmp_path)


def test_the_fire_takes_its_colours_from_its_first_nodes():
    blue = [{"at": 0, "value": "#2060ff"}]
    overrides = {f"{node}.appearance.color_over_life": blue for node in ("flames", "core", "embers")}
    effect = emberstage.load("template:fire", overrides=overrides | {"warmth.color": "#2060ff"})
    above_the_wood = effect.render(0.5)[:380].astype(int)
    assert (above_the_wood[..., 0] - above_the_wood[..., 2]).max() < 10


def test_the_buttons_light_runs_a_lap_during_a_press():
    scene = emberstage.load("template:button", animation="press").scene
    places = [scene.matrix("head_spark", time)[:, 2] for time in (0, 0.25, 0.5)]
    assert places[0][1] > 40 and places[1][1] < -40 and places[2] == pytest.approx(places[0])


@pytest.mark.slow
def test_the_fireworks_stay_inside_their_canvas():
    effect = emberstage.load("template:fireworks")
    for frame in range(90):
        alpha = effect.render(frame / 30)[..., 3]
        assert max(alpha[[0, -1]].max(), alpha[:, [0, -1]].max()) <= 2

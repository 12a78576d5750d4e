"""The heart of each of the library's jobs, made from a new project in the real window."""

import pytest

import emberstage
from app.draw.items import Meshes, leaves
from app.storage.scratch import TEMPLATES
from tests.editor.desktop import desktop_in, needs_desktop, until

pytestmark = [needs_desktop, pytest.mark.slow]
SYSTEM = "ParticleSystem1"


class Artist:
    def __init__(self, desktop):
        self.desktop, self.click, self.do = desktop, desktop.click, desktop.do

    def add(self, kind):
        self.click("bar:Scene", "menu:Add", f"menu:{kind}")

    def find(self, words):
        self.do("key", "ctrl+f", "key", "ctrl+a")
        self.desktop.type(words)

    def set(self, owner, **values):
        for name, value in values.items():
            self.desktop.enter(f"{owner}.{name}", str(value))

    def pick(self, key, picture):
        self.click(key)
        self.click(self.desktop.at(f"asset:builtin:{picture}", self.desktop.at("asset")))

    def key(self, path, *frames):
        """Each is a frame's number and the text to type there. The first makes the track."""
        for index, (frame, text) in enumerate(frames):
            self.desktop.enter("timeline:frame", str(frame))
            self.desktop.enter(path, str(text))
            if not index:
                self.click(f"{path.removesuffix('.x')}:key")

    def styles(self, owner, *kinds):
        self.find("styles")
        for kind in kinds:
            self.click(f"{owner}.styles:add", f"menu:{kind}")


def reward_panel(me):
    me.add("Text")
    me.set("TextLayer1", text="+{}")
    me.click("animation.add", "menu:One that follows idle", "animation.add", "menu:One that leads into idle")
    me.find("counter")
    me.click("TextLayer1.counter:on")
    me.set("TextLayer1.counter", value=900)
    me.key("TextLayer1.counter.progress", (24, 1), (0, 0))
    me.click("TextLayer1.counter.value:row", button=3)
    me.click("menu:Show in effect settings", "menu:New setting", "inspector:clear")
    me.desktop.enter("setting:0", "600")
    effect = yield
    assert tuple(effect.animations) == ("idle", "out", "in")
    assert [effect.playing("in").scene.node_at("TextLayer1", time).text for time in (0.4, 1)] == ["+300", "+600"]


def big_win(me):
    me.find("gravity")
    me.click(f"{SYSTEM}.modifiers.gravity:on")
    me.find("images")
    me.pick(f"{SYSTEM}.appearance.images.0", "coin")
    me.add("Shape")
    me.click("ShapeLayer1.form.type", "menu:Rays")
    me.add("Text")
    me.set("TextLayer1", text="BIG WIN")
    me.find("entrance")
    me.click("TextLayer1.entrance:on")
    me.styles("TextLayer1", "Outline", "Shadow")
    coins, rays, title = (yield).project.nodes
    assert coins.appearance.images == ("builtin:coin",) and coins.modifiers.gravity
    assert rays.form.count == 12 and title.entrance and len(title.styles) == 2


def card_reveal(me):
    me.add("Image")
    me.pick("ImageLayer1.image", "card_back")
    me.click("ImageLayer1.transform.scale:link")
    me.key("ImageLayer1.transform.scale.x", (0, 1), (12, 0))
    me.click("ImageLayer1.transform.scale:link")
    effect = yield
    assert effect.scene.node_at("ImageLayer1", 0.2).transform.scale == pytest.approx((0.5, 1))


def button(me):
    me.add("Shape")
    me.click("ShapeLayer1.form.type", "menu:Rectangle")
    me.find("stroke")
    me.click("ShapeLayer1.stroke:on", "ShapeLayer1.stroke.trim:on")
    me.set("ShapeLayer1.stroke.trim", speed=0.5)
    me.click("inspector:project", "timeline.loop", "animation.add", "menu:One that interrupts idle")
    effect = yield
    assert effect.project.nodes[1].stroke.trim.speed == 0.5 and effect.project.animations[0].name == "press"


def lightning_chain(me):
    for number, x in enumerate((-180, 180), 1):
        me.add("Image")
        me.pick(f"ImageLayer{number}.image", "tile")
        me.set(f"ImageLayer{number}.transform.position", x=x)
    me.add("Lightning")
    me.click("Lightning1.source", "menu:ImageLayer1", "Lightning1.target", "menu:ImageLayer2")
    me.key("Lightning1.progress", (4, 1), (0, 0))
    effect = yield
    columns = effect.render(0.5, only=["Lightning1"]).any(axis=(0, 2)).nonzero()[0]
    assert columns[0] < 256 - 170 and columns[-1] > 256 + 170


def splash(me):
    me.find("appearance")
    me.pick(f"{SYSTEM}.appearance.images.0", "circle")
    me.click(f"{SYSTEM}.appearance.blend", "menu:Normal")
    me.styles(SYSTEM, "Blur", "Threshold", "Outline")
    alpha = (yield).image(0.8)[..., 3]
    assert (alpha == 255).sum() > 5 * ((alpha > 0) & (alpha < 255)).sum()


def galaxy(me):
    me.add("Vector field")
    me.pick("VectorField1.file", "orbit")
    me.click("VectorField1.mode", "menu:Velocity", f"tree:{SYSTEM}")
    me.find("particle")
    me.set(f"{SYSTEM}.particle.size", min=2, max=3)
    me.find("emission")
    me.set(f"{SYSTEM}.emission", rate=180000)
    me.set(f"{SYSTEM}.emission", max_particles=300000)
    assert len((yield).particles(1.9)[SYSTEM]) > 200_000


def burning_title(me):
    me.add("Text")
    me.set("TextLayer1", text="HOT")
    me.click("bar:Scene", "menu:Use as a source of", "menu:Fire")
    effect = yield
    flames = effect.render(0.8, only=["Fluid1"]).astype(int)
    assert ((flames[:230, :, 0] > 150) & (flames[:230, :, 2] < 80)).sum() > 500


def torch(me):
    me.add("Fluid")
    me.click("menu:Fire", "inspector:project", "timeline.loop")
    effect = yield
    first, last = (effect.render(time, only=["Fluid1"]) for time in (0, effect.timeline.duration))
    assert first.any() and (first == last).all()


def flock(me):
    me.find("rig")
    me.click(f"{SYSTEM}.appearance.skeleton:on", f"{SYSTEM}.appearance.skeleton.file")
    me.desktop.enter("asset:path", str(TEMPLATES / "rigs/butterfly.json"))
    effect = yield
    assert effect.asset_problems() == [] and all(
        isinstance(item, Meshes) for item in leaves(effect.draw_list(0.8).items)
    )
    assert effect.image(0.8).any()


JOBS = (reward_panel, big_win, card_reveal, button, lightning_chain, burning_title, torch, splash, flock, galaxy)


@pytest.mark.parametrize("job", JOBS)
def test_a_job(job, tmp_path):
    with desktop_in(tmp_path, native_dialogs=False, device="cpu") as desktop, desktop.editor():
        desktop.click("button:New effect")
        desktop.do("key", "space")
        steps = job(Artist(desktop))
        next(steps)

        desktop.do("key", "ctrl+s")
        desktop.type("job")
        until(lambda: desktop.title.startswith("job"))
    with pytest.raises(StopIteration):
        steps.send(emberstage.load(tmp_path / "job.ember.yaml"))

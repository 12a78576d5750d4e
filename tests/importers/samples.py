"""Small effects in each format, written for these tests."""

import base64
import gzip
import io
import json
import plistlib

from PIL import Image

import emberstage


def image_bytes(size=(8, 4), form="PNG", color=(255, 255, 255, 255)):
    data = io.BytesIO()
    Image.new("RGBA", size, color).save(data, form)
    return data.getvalue()


def opened(folder, name, content):
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return emberstage.load(folder / name)


def first(effect, time):
    return next(iter(effect.particles(time).values()))


COCOS = {
    "maxParticles": 20, "particleLifespan": 2, "duration": -1, "angle": 90, "speed": 100,
    "gravityx": 30, "gravityy": -40, "startParticleSize": 40, "finishParticleSize": 10,
    "rotationStart": 10, "rotationEnd": 90,
    "startColorRed": 1, "startColorAlpha": 1, "finishColorBlue": 1, "blendFuncSource": 770, "blendFuncDestination": 1,
    "textureFileName": "gone.png",
    "textureImageData": base64.b64encode(gzip.compress(image_bytes(form="TIFF"))).decode(),
}  # fmt: skip


def plist(form=plistlib.FMT_XML, **changes):
    return plistlib.dumps(COCOS | changes, fmt=form)


def pex(more=""):
    return f"""<?xml version="1.0"?>
<particleEmitterConfig>
  <texture name="dot.png"/> <maxParticles value="21"/> <particleLifeSpan value="2"/> <duration value="-1.00"/>
  <angle value="270"/> <speed value="100"/> <gravity x="30" y="40"/> <sourcePosition x="160" y="400"/>
  <startParticleSize value="40"/> <FinishParticleSize value="40"/>
  <startColor red="1" green="0.2" blue="0" alpha="1"/> <finishColor red="1" green="0.2" blue="0" alpha="1"/>
  <blendFuncSource value="770"/> <blendFuncDestination value="771"/> {more}
</particleEmitterConfig>"""


def scaled(high, low=(0, 0), curve=((0, 1),), relative=False, active=True):
    high, low = (value if isinstance(value, tuple) else (value, value) for value in (high, low))
    lines = [f"lowMin: {low[0]}", f"lowMax: {low[1]}", f"highMin: {high[0]}", f"highMax: {high[1]}"]
    lines += [f"relative: {str(relative).lower()}", f"scalingCount: {len(curve)}"]
    lines += [f"scaling{i}: {scale}" for i, (_, scale) in enumerate(curve)] + [f"timelineCount: {len(curve)}"]
    return "\n".join(["active: true"] * active + lines + [f"timeline{i}: {at}" for i, (at, _) in enumerate(curve)])


def libgdx(name="Puff", options="", **changes):
    off = "active: false"
    sections = {
        "Delay": off, "Duration": "lowMin: 1000.0\nlowMax: 1000.0", "Count": "min: 0\nmax: 100",
        "Emission": scaled(10, active=False), "Life": scaled(2000, active=False), "Life Offset": off, "X Offset": off,
        "Y Offset": off, "Spawn Shape": "shape: point", "Spawn Width": scaled(0, active=False),
        "Spawn Height": scaled(0, active=False), "X Scale": scaled(32, active=False), "Y Scale": off,
        "Velocity": scaled(100), "Angle": scaled(90), "Rotation": off, "Wind": off, "Gravity": off,
        "Tint": "colorsCount: 3\ncolors0: 1.0\ncolors1: 0.2\ncolors2: 0.0\ntimelineCount: 1\ntimeline0: 0.0",
        "Transparency": scaled(1, curve=((0, 1), (1, 0)), active=False), "Options": f"additive: true\n{options}",
        "Image Paths": "C:\\Users\\artist\\My Art\\dot.png",
    } | {key.replace("_", " "): value for key, value in changes.items()}  # fmt: skip
    return "\n".join([name, *(f"- {heading} - \n{body.strip()}" for heading, body in sections.items())]) + "\n"


def pixi(*behaviours, **top):
    if not any(sort.startswith(("texture", "animated")) for sort, _ in behaviours):
        behaviours = (*behaviours, ("textureSingle", {"texture": "dot.png"}))
    entries = [{"type": sort, "config": config} for sort, config in behaviours]
    return json.dumps({"lifetime": {"min": 2, "max": 2}, "frequency": 0.25, "behaviors": entries, **top})


def curve(*points):
    return {"list": [{"time": time, "value": value} for time, value in points]}


def bedrock(identifier="test:puff", material="particles_blend", curves=None, events=None, **components):
    components = {
        "emitter_rate_instant": {"num_particles": 1},
        "emitter_lifetime_once": {},
        "particle_lifetime_expression": {"max_lifetime": 2},
        "particle_motion_dynamic": {},
        "particle_appearance_billboard": {"size": [0.1, 0.2]},
    } | components
    description = {
        "identifier": identifier,
        "basic_render_parameters": {"material": material, "texture": "textures/dot"},
    }
    named = {f"minecraft:{name}": fields for name, fields in components.items() if fields is not None}
    effect = {"description": description, "components": named, "curves": curves or {}, "events": events or {}}
    return json.dumps({"format_version": "1.10.0", "particle_effect": effect})

"""Version 1 had one emitter, with gravity as a downward number and wind as a y-up vector."""

import math

from migrations.layout import ANY, NUMBER, Data, pick, require

_LAYOUT: Data = {
    **dict.fromkeys(("schema_version", "name", "duration"), ANY),
    "emitter": {
        **dict.fromkeys(("rate", "image", "color"), ANY),
        "particle": dict.fromkeys(("seed", "lifetime", "speed", "direction", "spread", "size"), ANY),
        "gravity": NUMBER,
        "wind": (NUMBER, NUMBER),
        "field": dict.fromkeys(("x", "y", "strength", "radius"), ANY),
    },
}


def v1_to_v2(project: Data) -> Data:
    require(project, _LAYOUT)
    emitter = project.get("emitter") or {}
    particle = emitter.get("particle") or {}
    system = {
        "name": "ParticleSystem1",
        **pick(emitter, "rate", "image", "color"),
        **pick(particle, "seed"),
        "particle": {key: value for key, value in particle.items() if key != "seed"},
    }
    # Version 1 had no switches: any force at all was on.
    if float(emitter.get("gravity", 0)):
        system["gravity"] = {"strength": emitter["gravity"], "direction": -90}
    x, y = map(float, emitter.get("wind", (0, 0)))
    if x or y:
        system["wind"] = {"strength": math.hypot(x, y), "direction": math.degrees(math.atan2(y, x))}
    if emitter.get("field"):
        system["field"] = {**emitter["field"], "falloff": "constant"}
    return {**pick(project, "name", "duration"), "systems": [system]}

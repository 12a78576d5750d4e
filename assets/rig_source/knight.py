"""A small knight who faces right, with an idle and a sword slash."""

from assets.rig_source.rigging import EASE_IN, EASE_OUT, Json, Rigging, keys, moves, shaded

_INK = 'stroke="#1d2238" stroke-width="3.5"'
_STEEL, _GOLD, _RED = ("#f4f8ff", "#b4c2dc", "#7584a8"), ("#ffe98a", "#e39a22"), ("#ff6a5c", "#b81f3c")


def _shape(outline: str, colors: tuple[str, ...], along: tuple[float, float, float, float]) -> str:
    name = f"g{abs(hash((outline, colors)))}"
    return f'{shaded(name, *colors, along=along)}<path d="{outline}" fill="url(#{name})" {_INK}/>'


def _limb(start: complex, end: complex, width: float, color: str) -> str:
    line = (
        f'<path d="M{start.real} {start.imag} L{end.real} {end.imag}" fill="none" stroke="{{}}" stroke-width="{{}}"/>'
    )
    return line.format("#1d2238", width + 7) + line.format(color, width)


def _leg(rig: Rigging, side: str, x: float, foot: float, steel: str) -> None:
    hip, knee, ankle = complex(x, 66), complex((x + foot) / 2 + 9, 40), complex(foot, 13)
    rig.bone(f"{side}-thigh", "hips", hip, knee)
    rig.bone(f"{side}-shin", f"{side}-thigh", knee, ankle)
    rig.bone(f"{side}-foot", "root", ankle)
    rig.part(f"{side}-thigh", _limb(hip, knee, 16, "#3c4668"))
    rig.part(f"{side}-shin", _limb(knee, ankle, 15, steel))
    boot = f"M{foot - 12} 2 V14 Q{foot} 24 {foot + 10} 16 Q{foot + 26} 14 {foot + 26} 2Z"
    rig.part(f"{side}-foot", _shape(boot, ("#9a6238", "#5c3420"), (0, 20, 0, 0)))
    bones = [f"{side}-thigh", f"{side}-shin"]
    rule = {"name": f"{side}-leg", "order": len(rig.document["ik"]), "bones": bones, "target": f"{side}-foot"}
    rig.document["ik"].append(rule | {"bendPositive": False})


def _body(rig: Rigging) -> None:
    rig.part("torso", (
        _shape("M-27 58 Q0 48 27 58 L23 80 H-23Z", ("#4a78e0", "#2b469c"), (0, 80, 0, 50))
        + _shape("M-24 76 Q-34 110 -22 132 H22 Q38 108 24 76Z", _STEEL, (20, 130, -26, 80))
        + _shape("M-25 72 H25 V83 H-25Z", ("#9a6238", "#5c3420"), (0, 84, 0, 70))
        + _shape("M3 70 H17 V85 H3Z", _GOLD, (0, 86, 0, 70))
    ))  # fmt: skip
    rig.part(
        "plume",
        _shape(
            "M6 204 C8 244 -40 252 -68 214 C-52 222 -50 214 -58 198 C-38 212 -22 212 -12 200Z", _RED, (0, 240, -50, 196)
        ),
    )
    rig.part("head", (
        _shape("M-38 146 C-50 222 50 228 46 160 Q46 132 28 126 Q-10 118 -38 146Z", _STEEL, (24, 206, -30, 130))
        + f'<path d="M-4 174 Q22 180 47 174 V154 Q22 148 -2 155Z" fill="#161a30" {_INK}/>'
        + '<g fill="#8ff3ff"><ellipse cx="17" cy="164" rx="3.6" ry="6.5"/><ellipse cx="36" cy="164" rx="3" ry="6"/></g>'
        + '<path d="M18 143 V134 M27 143 V135 M36 145 V138" fill="none" stroke="#4a567c" stroke-width="3"/>'
        + '<path d="M4 198 Q22 199 32 187" fill="none" stroke="#fff" stroke-width="4"/>'
        + _shape("M-25 162 a9 9 0 1 0 18 0 a9 9 0 1 0 -18 0Z", _GOLD, (0, 172, 0, 152))
    ))  # fmt: skip


def _sword_arm(rig: Rigging) -> None:
    rig.part("sword", (
        _shape("M36 82 H148 L168 91 L148 100 H36Z", ("#ffffff", "#dce8ff", "#8fa4d0"), (0, 99, 0, 83))
        + '<path d="M44 91 H146" fill="none" stroke="#7f96c8" stroke-width="2"/>'
        + _limb(8 + 91j, 32 + 91j, 7, "#7a4628")
        + _shape("M31 72 Q38 68 41 74 V108 Q38 114 31 110Z", _GOLD, (0, 112, 0, 70))
        + _shape("M-2 91 a6 6 0 1 0 12 0 a6 6 0 1 0 -12 0Z", _GOLD, (0, 98, 0, 84))
    ))  # fmt: skip
    rig.part("arm", _limb(-12 + 119j, -8 + 92j, 14, "#3c4668"))
    rig.part("forearm", _limb(-8 + 92j, 14 + 91j, 14, "#b4c2dc") + _limb(19 + 91j, 20 + 91j, 17, "#9a6238"))
    rig.part("pauldron", _shape("M-30 112 C-32 140 6 140 6 114 Q-12 104 -30 112Z", _STEEL, (-4, 134, -22, 106)), "arm")


def _slash() -> Json:
    def turns(wound: float, struck: float, settled: float) -> Json:
        swing = (0.36, wound), (0.42, wound * 1.04, EASE_IN), (0.56, struck, EASE_OUT), (0.85, settled)
        return {"rotate": keys((0, 0), *swing, (1.4, 0))}

    lunge = moves((0, 0, 0), (0.4, -12, -3, EASE_IN), (0.56, 20, -13, EASE_OUT), (0.85, 22, -11), (1.4, 0, 0))
    step = moves((0.38, 0, 0), (0.47, 14, 12), (0.55, 28, 0), (0.95, 28, 0), (1.12, 14, 8), (1.3, 0, 0))
    bones = {
        "torso": turns(14, -17, -14), "head": turns(-6, 9, 6), "arm": turns(172, 62, 56),
        "forearm": turns(-38, -52, -54), "sword": turns(8, -16, -14), "shield": turns(18, -38, -30),
        "cape": turns(-10, -22, 0), "hips": {"translate": lunge}, "far-foot": {"translate": step},
    }  # fmt: skip
    return {"bones": bones, "events": [{"time": 0.42, "name": "swing"}, {"time": 0.56, "name": "hit"}]}


def _idle() -> Json:
    sways = {"torso": -2, "head": 3, "arm": 5, "sword": 4, "shield": -4, "cape": -5}
    bones = {name: {"rotate": keys((0, 0), (0.8, degrees), (1.6, 0))} for name, degrees in sways.items()}
    return {"bones": bones | {"hips": {"translate": moves((0, 0, 0), (0.8, 0, -4), (1.6, 0, 0))}}}


def knight() -> Rigging:
    rig = Rigging(240, 244)
    rig.document["ik"] = []
    for bone in (
        ("hips", "root", 68j), ("torso", "hips", 68j, 128j), ("head", "torso", 128j, 204j),
        ("plume", "head", -2 + 206j, -56 + 218j), ("cape", "torso", -14 + 128j, -48 + 48j),
        ("shield", "torso", 14 + 120j, 38 + 98j), ("arm", "torso", -12 + 119j, -8 + 92j),
        ("forearm", "arm", -8 + 92j, 19 + 91j), ("sword", "forearm", 19 + 91j, 168 + 91j),
    ):  # fmt: skip
        rig.bone(*bone)
    rig.part("cape", _shape("M-4 132 Q-50 130 -72 46 Q-56 34 -44 44 Q-28 30 -10 46Z", _RED, (-20, 130, -40, 30)))
    rig.part("shield", (
        _shape("M20 128 Q42 136 64 128 Q68 84 42 66 Q16 84 20 128Z", _GOLD, (0, 134, 0, 66))
        + '<path d="M27 122 Q42 127 57 122 Q58 92 42 76 Q26 92 27 122Z" fill="#3560c4"/>'
    ))  # fmt: skip
    _leg(rig, "far", 10, 20, "#8f9ebe")
    _leg(rig, "near", -10, -24, "#b4c2dc")
    _body(rig)
    _sword_arm(rig)
    spring = {"rotate": 1, "inertia": 0.45, "strength": 130, "damping": 0.82}
    rig.document["physics"] = [
        {"name": name, "order": 2 + n, "bone": name} | spring for n, name in enumerate(("plume", "cape"))
    ]
    rig.document["events"] = {"swing": {}, "hit": {}}
    rig.document["animations"] = {"idle": _idle(), "slash": _slash()}
    return rig

"""A butterfly seen from above, flying to the right, in three skins."""

from assets.rig_source.rigging import Rigging, keys, moves, shaded

_SKINS = {
    "default": ("#ffd23e", "#ff7a1a", "#3a1a12"),
    "blue": ("#9af4ff", "#2a7bff", "#141c4a"),
    "rose": ("#ffe3f1", "#ff5fa8", "#4a1440"),
}
_WINGS = {
    "hind": (
        "M-2 1 C8 14 4 34 -10 39 C-22 43 -36 34 -35 22 C-34 10 -18 2 -2 1Z",
        "M-4 4 L-8 33 M-4 4 L-21 32 M-4 4 L-29 20",
        ((-10, 37), (-19, 38), (-27, 34), (-33, 26)),
    ),
    "fore": (
        "M4 1 C20 8 36 32 34 50 C33 57 22 56 12 51 C2 46 -5 38 -5 28 C-5 18 -2 6 4 1Z",
        "M4 4 L27 46 M4 4 L14 45 M4 4 L2 36",
        ((31, 51), (24, 53), (16, 50), (8, 46), (32, 43)),
    ),
}


def _wing(kind: str, side: int, light: str, deep: str, rim: str) -> str:
    outline, veins, spots = _WINGS[kind]
    dots = "".join(f'<circle cx="{x}" cy="{y}" r="1.5" fill="#fff"/>' for x, y in spots)
    return (
        f'<g transform="scale(1 {side})">{shaded("wing", light, deep, along=(0, 4, 0, 40))}'
        f'<path d="{outline}" fill="url(#wing)" stroke="{rim}" stroke-width="5.5"/>'
        f'<path d="{veins}" fill="none" stroke="{rim}" stroke-opacity="0.5" stroke-width="1.2"/>{dots}</g>'
    )


def butterfly() -> Rigging:
    rig, beats = Rigging(76, 116), {}
    rig.bone("body", "root", -18, 14)
    for kind, lag in (("hind", 0.03), ("fore", 0)):
        for side, word in ((1, "left"), (-1, "right")):
            name = f"{kind}-{word}"
            rig.bone(name, "body", 0, 40j * side)
            for skin, colors in _SKINS.items():
                rig.part(name, _wing(kind, side, *colors), skin=skin)
            beats[name] = {
                "scale": moves((0, 1, 1), (0.17 + lag, 0.22, 0.92), (0.4, 1, 1)),
                "rotate": keys((0, 0), (0.17 + lag, 14 * side), (0.4, 0)),
            }
    rig.part(
        "body",
        '<path d="M16 1 Q26 3 31 12 M16 -1 Q26 -3 31 -12" fill="none" stroke="#2c1c22" stroke-width="1.4"/>'
        '<g fill="#2c1c22"><ellipse cx="-9" rx="15" ry="3.4"/><ellipse cx="5" rx="9" ry="4.6"/><circle cx="15" r="4"/>'
        '<circle cx="31" cy="12" r="1.8"/><circle cx="31" cy="-12" r="1.8"/></g>'
        '<ellipse cx="5" cy="1" rx="5" ry="1.5" fill="#7a5c60"/>',
    )
    beats["body"] = {"translate": moves((0, 2, 0), (0.2, -2, 0), (0.4, 2, 0))}
    rig.document["animations"] = {"fly": {"bones": beats}}
    return rig

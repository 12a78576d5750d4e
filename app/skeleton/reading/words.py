"""The choices of the format, in the order that binary files number them."""

VERSIONS = {"3.8": 38, "4.0": 40, "4.1": 41, "4.2": 42, "4.3": 43}
INHERITS = ("normal", "onlyTranslation", "noRotationOrReflection", "noScale", "noScaleOrReflection")
BLENDS = ("normal", "additive", "multiply", "screen")
ATTACHMENTS = ("region", "boundingbox", "mesh", "linkedmesh", "path", "point", "clipping")
CONSTRAINTS = ("ik", "path", "transform", "physics", "slider")
POSITION_MODES = ("fixed", "percent")
SPACING_MODES = ("length", "fixed", "percent", "proportional")
ROTATE_MODES = ("tangent", "chain", "chainScale")
SCALE_Y_MODES = ("none", "uniform", "volume")
SEQUENCE_MODES = ("hold", "once", "loop", "pingpong", "onceReverse", "loopReverse", "pingpongReverse")
PROPERTIES = ("rotate", "x", "y", "scaleX", "scaleY", "shearY")
OFFSETS = ("rotation", "x", "y", "scaleX", "scaleY", "shearY")
MIXES = ("mixRotate", "mixX", "mixY", "mixScaleX", "mixScaleY", "mixShearY")
OLD_MIXES = ("rotateMix", "translateMix", "scaleMix", "shearMix")
PHYSICS_SETTINGS = ("inertia", "strength", "damping", "mass", "wind", "gravity", "mix")
BONE_TIMELINES = (
    "rotate", "translate", "translatex", "translatey", "scale", "scalex", "scaley", "shear", "shearx", "sheary",
    "inherit",
)  # fmt: skip
OLD_BONE_TIMELINES = ("rotate", "translate", "scale", "shear")
COLOURS = {
    "rgba": {"color": 4},
    "rgb": {"color": 3},
    "rgba2": {"light": 4, "dark": 3},
    "rgb2": {"light": 3, "dark": 3},
}
"""The fields of each colour timeline's keys, with their counts of channels."""
SLOT_TIMELINES = ("attachment", *COLOURS, "alpha")
OLD_SLOT_TIMELINES = ("attachment", "color", "twoColor")
PATH_TIMELINES = ("position", "spacing", "mix")
PHYSICS_TIMELINES = ("inertia", "strength", "damping", "", "mass", "wind", "gravity", "mix", "reset")

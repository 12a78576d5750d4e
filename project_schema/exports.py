"""How an effect is exported. The command's options, the dialog and saved presets are all this one struct."""

from typing import Annotated, Literal, TypeAlias

from project_schema.values import MAX_SIDE, Color, NodeId, Spec, Vec2, meta

Format: TypeAlias = Literal["png", "sheet", "gif", "apng", "webp", "webm", "mov", "mp4", "spine", "flow", "fga"]
VELOCITY_FORMATS = ("flow", "fga")
"""They hold a fluid's velocity, and no picture."""
MAX_FRAMES = 600_000

_FRAMES = ("format", ("png", "sheet", "gif", "apng", "webp", "webm", "mov", "mp4"))
_PLAYED = ("format", (*_FRAMES[1], "spine"))
_PAGES = ("format", ("sheet", "spine"))
_SHEET = ("format", ("sheet",))
_SPINE = ("format", ("spine",))
_VELOCITY = ("format", VELOCITY_FORMATS)
_REGION = ("crop", ("region",))


class Variant(Spec, frozen=True, kw_only=True):
    """The same export with some fields changed."""

    name: Annotated[str, meta("Name", "Added to the names of its files.")] = "variant"
    set: Annotated[
        tuple[str, ...], meta("Overrides", "Each is PATH=VALUE, such as canvas.width=512.", initial="seed=1")
    ] = ()


class Export(Spec, frozen=True, kw_only=True):
    """One way to export the effect."""

    name: Annotated[str, meta("Name", "What this preset, and its output folder, is called.")] = "export"
    format: Annotated[Format, meta("Format", "What is written.")] = "png"
    animation: Annotated[
        str | None,
        meta("Animation", "The one to write. Unset, a sheet or skeleton holds all, and other formats the main one."),
    ] = None
    fps: Annotated[
        float | None,
        meta("Frame rate", "Frames each second. Unset, the timeline's.", "/s", low=0.01, high=1000, slider=(1, 60),
             initial=30.0),
    ] = None  # fmt: skip
    first_frame: Annotated[
        int, meta("First frame", "The first frame written, from 0.", low=0, high=MAX_FRAMES, slider=(0, 120))
    ] = 0
    end_frame: Annotated[
        int | None,
        meta("End frame", "The first frame left out. Unset, the timeline's end.", low=1, high=MAX_FRAMES,
             slider=(1, 120), initial=30),
    ] = None  # fmt: skip
    scale: Annotated[
        float, meta("Scale", "Output pixels for each canvas pixel.", low=0.001, high=64, slider=(0.1, 4))
    ] = 1.0
    alpha: Annotated[
        Literal["straight", "premultiplied"],
        meta("Alpha", "Premultiplied keeps glow exact over any backdrop, if the game is told so."),
    ] = "straight"
    background: Annotated[
        Color | None, meta("Background", "Behind everything. Unset, the canvas's.", initial="#000000", when=_FRAMES)
    ] = None
    crop: Annotated[
        Literal["canvas", "content", "region"],
        meta("Crop", "Keep the whole canvas, only what the effect touches, or a region.", when=_FRAMES),
    ] = "canvas"
    region_origin: Annotated[
        Vec2, meta("Region corner", "From the canvas's top left: right and down.", "px", when=_REGION)
    ] = (0.0, 0.0)
    region_size: Annotated[
        Vec2, meta("Region size", "Its width and height on the canvas.", "px", low=1, high=MAX_SIDE, when=_REGION)
    ] = (256.0, 256.0)
    supersample: Annotated[
        int, meta("Supersampling", "Draws this many times larger, then averages.", low=1, high=8, when=_FRAMES)
    ] = 1
    motion_blur: Annotated[
        int, meta("Motion blur", "Instants averaged into each frame. 1 is off.", low=1, high=64, when=_FRAMES)
    ] = 1
    shutter: Annotated[
        float, meta("Shutter", "The share of a frame that motion blur covers.", low=0, high=1, when=_FRAMES)
    ] = 0.5
    only: Annotated[
        tuple[NodeId, ...] | None, meta("Only", "The nodes drawn, with their children. Unset, all.", initial=())
    ] = None
    clips: Annotated[bool, meta("Intro and outro", "Export a loop as three clips: intro, loop and outro.")] = False
    quality: Annotated[
        int,
        meta("Quality", "Higher is truer and larger. At 100 WebP is lossless.", low=1, high=100,
             when=("format", ("webp", "webm", "mp4"))),
    ] = 100  # fmt: skip
    engine: Annotated[
        Literal["pixi", "phaser", "libgdx", "godot", "unity", "cocos", "cocos-4.2", "spine-player"],
        meta("Engine", "What will play it. It picks a sheet's description, and sets the options that it needs.",
             when=_PAGES),
    ] = "pixi"  # fmt: skip
    atlas: Annotated[
        str | None,
        meta("Shared atlas", "Effects and variants that are exported together with this name share their pages.",
             initial="effects", when=_PAGES),
    ] = None  # fmt: skip
    pack_alpha: Annotated[
        Literal["none", "right", "left"],
        meta("Packed alpha", "Where the alpha is shown, as grey, beside the premultiplied colour.",
             when=("format", ("mp4",))),
    ] = "none"  # fmt: skip
    layout: Annotated[
        Literal["packed", "grid"], meta("Layout", "Trim and pack the frames, or set them in equal cells.", when=_SHEET)
    ] = "packed"
    columns: Annotated[
        int | None,
        meta("Columns", "Cells across a grid. Unset, it is about square.", low=1, high=4096, slider=(1, 16), initial=8,
             when=("layout", ("grid",))),
    ] = None  # fmt: skip
    padding: Annotated[
        int, meta("Padding", "Empty texels between frames.", "px", low=0, high=64, slider=(0, 8), when=_PAGES)
    ] = 2
    extrude: Annotated[
        int,
        meta("Extrusion", "Repeats each frame's edge outwards.", "px", low=0, high=64, slider=(0, 8), when=_PAGES),
    ] = 1
    page_size: Annotated[
        int,
        meta("Page size", "The longest side of a page.", "px", low=16, high=MAX_SIDE, slider=(256, 4096), when=_PAGES),
    ] = 2048
    power_of_two: Annotated[bool, meta("Power of two", "Round each page's sides up to one.", when=_PAGES)] = False
    max_pages: Annotated[
        int | None,
        meta("Page budget", "Lower the scale until it fits this many pages.", low=1, high=1000, slider=(1, 8),
             initial=1, when=_PAGES),
    ] = None  # fmt: skip
    merge: Annotated[bool, meta("Merge duplicates", "Store equal frames of a packed sheet once.", when=_SHEET)] = True
    motion_vectors: Annotated[
        bool, meta("Motion vectors", "Also write each pixel's motion, in matching pages.", when=_SHEET)
    ] = False
    normal_map: Annotated[
        bool, meta("Normal map", "Also write which way each pixel of a fluid faces, in matching pages.", when=_SHEET)
    ] = False
    fluid: Annotated[
        NodeId | None,
        meta("Fluid", "Whose velocity is written. Unset, the only fluid's.", refers=("fluid",), when=_VELOCITY),
    ] = None
    velocity: Annotated[
        Literal["average", "instant", "sequence"],
        meta("Velocity", "The mean of the frames, the first frame, or a file for each frame.", when=_VELOCITY),
    ] = "average"
    convention: Annotated[
        Literal["uv_up", "uv_down", "motion_up", "motion_down"],
        meta("Convention", "Whether a shader adds it to its UVs or subtracts it, and which way v points.",
             when=("format", ("flow",))),
    ] = "uv_up"  # fmt: skip
    spine_version: Annotated[
        Literal["3.8", "4.0", "4.1", "4.2", "4.3"], meta("Spine version", "The runtime that will play it.", when=_SPINE)
    ] = "4.2"
    into: Annotated[
        NodeId | None,
        meta("Into rig", "Write this rig again, in its own version, with the effect added to it.", refers=("skeleton",),
             when=_SPINE),
    ] = None  # fmt: skip
    binary: Annotated[
        bool, meta("Binary", "Write a .skel, which is smaller and loads faster, in place of JSON.", when=_SPINE)
    ] = False
    position_error: Annotated[
        float,
        meta("Position error", "How far a corner may stray between keys.", "px", low=0.01, high=100, slider=(0.1, 4),
             when=_SPINE),
    ] = 0.5  # fmt: skip
    trail_error: Annotated[
        float | None,
        meta("Trail error",
             "How far a trail may stray behind its head. More takes fewer bones. Unset, the position error.",
             "px", low=0.01, high=100, slider=(0.5, 8), initial=3.0, when=_SPINE),
    ] = None  # fmt: skip
    color_error: Annotated[
        float,
        meta("Colour error", "How far a channel may stray between keys, out of 255.", low=1, high=64, slider=(1, 16),
             when=_SPINE),
    ] = 2.0  # fmt: skip
    max_bones: Annotated[
        int | None,
        meta("Bone budget", "Refuse a skeleton with more bones than this.", low=1, slider=(1, 500), initial=60,
             when=_SPINE),
    ] = None  # fmt: skip
    max_bytes: Annotated[
        int | None,
        meta("File budget", "Refuse an export whose files have more bytes than this.", low=1, high=10**12,
             slider=(1, 2_000_000), initial=500_000),
    ] = None  # fmt: skip
    max_texture: Annotated[
        float | None,
        meta("Texture budget", "Refuse an export that takes more texture memory than this.", "MB", low=0,
             slider=(0, 64), initial=16.0),
    ] = None  # fmt: skip
    max_vertices: Annotated[
        int | None,
        meta("Vertex budget", "Refuse a skeleton that draws more vertices than this in any frame.", low=1,
             slider=(1, 4000), initial=1000, when=_SPINE),
    ] = None  # fmt: skip
    max_draw_calls: Annotated[
        int | None,
        meta("Draw call budget", "Refuse a skeleton that needs more draw calls than this in any frame.", low=1,
             slider=(1, 16), initial=4, when=_SPINE),
    ] = None  # fmt: skip
    max_overdraw: Annotated[
        float | None,
        meta("Overdraw budget", "Refuse an export that fills the canvas more times than this in any frame.", low=0,
             slider=(0, 8), initial=3.0, when=_PAGES),
    ] = None  # fmt: skip
    verify: Annotated[
        bool, meta("Verify", "Read the files back, and report how far they are from the effect.", when=_PLAYED)
    ] = False
    variants: Annotated[tuple[Variant, ...], meta("Variants", "Further copies with some fields changed.")] = ()

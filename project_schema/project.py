"""The whole project."""

from typing import Annotated

from project_schema.cues import Cue
from project_schema.exports import Export
from project_schema.nodes import Node
from project_schema.values import LONG, MAX_SECONDS, MAX_SIDE, Color, KeyEase, Seed, Spec, TrackValue, Vec2, meta
from project_schema.workspace import Workspace

SCHEMA_VERSION = 4


class Canvas(Spec, frozen=True, kw_only=True):
    """The picture that is exported. The scene's origin is its centre."""

    width: Annotated[int, meta("Width", "The exported width.", "px", low=1, high=MAX_SIDE, slider=(16, 2048))] = 1024
    height: Annotated[int, meta("Height", "The exported height.", "px", low=1, high=MAX_SIDE, slider=(16, 2048))] = 1024
    background: Annotated[Color, meta("Background", "Exported behind everything.")] = "#00000000"


class Marker(Spec, frozen=True, kw_only=True):
    """A named moment, exported as an event."""

    time: Annotated[float, meta("Time", "When it happens.", "s", low=0, high=MAX_SECONDS, slider=(0, 4))] = 0.0
    name: Annotated[str, meta("Name", "The event's name in the game.")] = "marker"


class Timeline(Spec, frozen=True, kw_only=True):
    """Frame k is at k / fps, and there are round(duration × fps) frames."""

    name: Annotated[
        str | None, meta("Name", "What the main animation is called. Unset, the file's name.", initial="idle")
    ] = None
    duration: Annotated[
        float, meta("Duration", "The length of the effect.", "s", low=0.001, high=MAX_SECONDS, slider=(0.1, 10))
    ] = 2.0
    fps: Annotated[
        float, meta("Frame rate", "Frames recorded each second.", "/s", low=0.01, high=1000, slider=(1, 60))
    ] = 30.0
    step_rate: Annotated[
        int, meta("Step rate", "Simulation steps each second.", "/s", low=1, high=2000, slider=(30, 240))
    ] = 60
    loop: Annotated[bool, meta("Loop", "The scene has always been running, and repeats without a seam.")] = False
    markers: Annotated[tuple[Marker, ...], meta("Markers", "Named moments, exported as events.")] = ()


class Camera(Spec, frozen=True, kw_only=True):
    """What the canvas looks at."""

    position: Annotated[Vec2, meta("Position", "The point at the canvas's centre.", "px")] = (0.0, 0.0)
    zoom: Annotated[
        float, meta("Zoom", "2 shows everything twice as large.", low=0.001, high=1000, slider=(0.1, 4))
    ] = 1.0
    rotation: Annotated[float, meta("Rotation", "Counter-clockwise.", "°", slider=(-180, 180))] = 0.0


class TrackKey(Spec, frozen=True, kw_only=True):
    """One key of a track."""

    at: Annotated[float, meta("Time", "When it happens.", "s", low=0, high=LONG)]
    value: Annotated[TrackValue, meta("Value", "The field's value at this key.")]
    ease: KeyEase = "linear"


class Track(Spec, frozen=True, kw_only=True):
    """Animates one number, vector or colour of a node or the camera."""

    target: Annotated[str, meta("Target", "The field's path, such as wallet.transform.position.")]
    keys: Annotated[tuple[TrackKey, ...], meta("Keys", "Its values, in time order.")]
    restart_on: Annotated[
        Cue | None, meta("Restart on", "Key times count from the latest such event, and not from the start.")
    ] = None


class Animation(Spec, frozen=True, kw_only=True):
    """Another way to play the same nodes, with its own length and tracks."""

    name: Annotated[str, meta("Name", "What the game calls it.")]
    duration: Annotated[
        float, meta("Duration", "The length of the animation.", "s", low=0.001, high=MAX_SECONDS, slider=(0.1, 10))
    ] = 1.0
    loop: Annotated[bool, meta("Loop", "The scene has always been running, and repeats without a seam.")] = False
    after: Annotated[str | None, meta("After", "It starts on this animation's first frame.")] = None
    into: Annotated[str | None, meta("Into", "It ends on this animation's first frame.")] = None
    set: Annotated[
        tuple[str, ...], meta("Overrides", "Each is PATH=VALUE, such as glow.opacity=0.5.", initial="seed=1")
    ] = ()
    markers: Annotated[tuple[Marker, ...], meta("Markers", "Named moments, exported as events.")] = ()
    tracks: Annotated[tuple[Track, ...], meta("Tracks", "Animated fields.")] = ()


class Project(Spec, frozen=True, kw_only=True):
    """One effect."""

    schema_version: Annotated[int, meta("Format version", "The version of the file format.", low=4, high=4)] = 4
    name: Annotated[str, meta("Name", "What the effect is called.")] = "Untitled"
    seed: Annotated[Seed, meta("Seed", "Another number gives other random draws.")] = 0
    canvas: Annotated[Canvas, meta("Canvas", "The picture that is exported.")] = Canvas()
    timeline: Annotated[Timeline, meta("Timeline", "Length and rates.")] = Timeline()
    camera: Annotated[Camera, meta("Camera", "What the canvas looks at.")] = Camera()
    nodes: Annotated[tuple[Node, ...], meta("Nodes", "The scene, from back to front.")] = ()
    tracks: Annotated[tuple[Track, ...], meta("Tracks", "Animated fields.")] = ()
    animations: Annotated[tuple[Animation, ...], meta("Animations", "The animations beside the main one.")] = ()
    exports: Annotated[tuple[Export, ...], meta("Export presets", "Saved ways to export the effect.")] = ()
    editor: Annotated[Workspace, meta("Editor", "What the stage shows. None of it changes an export.")] = Workspace()

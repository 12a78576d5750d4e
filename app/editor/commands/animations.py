"""Commands for named animations, node time and reactions."""

from functools import partial
from typing import Annotated

from msgspec.structs import replace

from app.editor.commands.registry import command, submenu
from app.editor.dialogs.fields import FieldsDialog
from app.editor.editor import Editor
from app.editor.i18n import tr
from app.editor.kit.menu import Item
from app.editor.model import animation_edits, keying
from app.editor.model.animation_view import swapped
from app.editor.model.document import Document
from app.sim.rig_events import rig_events
from project_schema.codec.animations import find_animation
from project_schema.codec.describe import tag_of
from project_schema.cues import Cue
from project_schema.project import Animation, Project, Timeline
from project_schema.values import Spec, meta


class Chain(Spec, frozen=True, kw_only=True):
    name: Annotated[str, meta("Play", "The animations in order, such as: in, idle x2, out.")] = ""


class Stagger(Spec, frozen=True, kw_only=True):
    step: Annotated[
        float,
        meta("Step", "How much later each node starts than the one before.", "s", low=0, high=60, slider=(0, 0.5)),
    ] = 0.1
    backwards: Annotated[bool, meta("Backwards", "The front node starts first.")] = False


def _store_and_show_last(document: Document, project: Project, label: str) -> None:
    document.store(project, label)
    document.show_animation(project.animations[-1].name)


@submenu("animation.add", "Add animation", menu="Playback", group=4, icon="plus")
def new_animations(editor: Editor) -> list[Item]:
    document, main = editor.document, editor.document.main_name

    def add(name: str, **joins: bool) -> None:
        _store_and_show_last(document, animation_edits.added(document.stored, main, name, **joins), tr("Add animation"))

    return [
        Item(tr("One that leads into {name}", name=main), partial(add, "in", into=True)),
        Item(tr("One that follows {name}", name=main), partial(add, "out", after=True)),
        Item(tr("One that interrupts {name}", name=main), partial(add, "press", after=True, into=True)),
        Item(tr("One that stands alone"), partial(add, "animation")),
    ]


@submenu("animation.show", "Show animation", menu="Playback", group=4)
def shown_animations(editor: Editor) -> list[Item]:
    document = editor.document
    shown = document.animation or document.main_name
    return [Item(n, partial(document.show_animation, n), checked=n == shown) for n in document.animation_names]


@command("animation.duplicate", "Duplicate animation", menu="Playback", group=4)
def duplicate(editor: Editor) -> None:
    document = editor.document
    project = animation_edits.duplicated(document.stored, document.main_name, document.animation)
    _store_and_show_last(document, project, tr("Duplicate animation"))


@command("animation.edit", "Rename or join animation…", menu="Playback", group=4)
def edit(editor: Editor) -> None:
    document, title = editor.document, tr("Animation")
    old = find_animation(document.stored, document.animation)

    def use_main(new: Timeline) -> None:
        project = animation_edits.renamed(document.stored, None, (new.name or "").strip() or document.main_name)
        document.store(replace(project, timeline=replace(new, name=project.timeline.name)), title)

    def use(new: Animation) -> None:
        name, fields = document.animation, {key: getattr(new, key) for key in ("duration", "loop", "after", "into")}
        project = animation_edits.changed(document.stored, name, **fields)
        document.store(animation_edits.renamed(project, name, new.name.strip()), title)
        document.show_animation(new.name.strip())

    if old is None:
        timeline = replace(document.stored.timeline, name=document.main_name)
        FieldsDialog(editor, title, timeline, use_main, ("fps", "step_rate", "markers")).open()
    else:
        FieldsDialog(editor, title, old, use, ("set", "markers", "tracks")).open()


@command("animation.delete", "Delete animation", menu="Playback", group=4, enabled=lambda e: e.document.animation)
def delete(editor: Editor) -> None:
    document = editor.document
    document.store(animation_edits.removed(document.stored, document.animation or ""), tr("Delete animation"))
    document.show_animation(None)


@command(
    "animation.chain", "Play a chain…", menu="Playback", group=4, icon="list-video",
    enabled=lambda editor: editor.document.stored.animations, checked=lambda editor: editor.document.playback.chain,
)  # fmt: skip
def play_chain(editor: Editor) -> None:
    document, playback = editor.document, editor.document.playback

    def play(typed: Chain) -> None:
        chain = animation_edits.parsed_chain(typed.name, document.animation_names)
        document.show_animation(chain[0])
        playback.chain, playback.link, playback.playing, playback.typed_chain = chain, 0, True, typed.name

    text = playback.typed_chain or animation_edits.usual_chain(document.stored)
    FieldsDialog(editor, tr("Play a chain"), Chain(name=text), play).open()


@command(
    "scene.stagger", "Stagger…", menu="Scene", group=3, enabled=lambda editor: editor.document.selected_roots()[1:]
)
def stagger(editor: Editor) -> None:
    document = editor.document

    def use(options: Stagger) -> None:
        roots = document.selected_roots()[:: -1 if options.backwards else 1]
        first = min(document.get(f"{name}.time.offset") for name in roots)
        offsets = {f"{name}.time.offset": round(first + index * options.step, 9) for index, name in enumerate(roots)}
        document.set_many(offsets, tr("Stagger"))

    FieldsDialog(editor, tr("Stagger"), Stagger(), use).open()


def restart_items(editor: Editor, target: str) -> list[Item]:
    """The events that a track can restart on."""
    document = editor.document
    track = keying.track_of(document.project, target)

    def choose(cue: Cue | None) -> None:
        project = swapped(document.stored, document.animation)
        tracks = []
        for each in project.tracks:
            if each.target == target:
                # Keys that were timed for the clock start at the event.
                first = each.keys[0].at if cue and not each.restart_on else 0.0
                keys = tuple(replace(key, at=round(key.at - first, 9)) for key in each.keys)
                each = replace(each, restart_on=cue, keys=keys)
            tracks.append(each)
        document.store(swapped(replace(project, tracks=tuple(tracks)), document.animation), tr("Restart on"))

    def item(text: str, cue: Cue | None) -> Item:
        return Item(text, partial(choose, cue), checked=track is not None and track.restart_on == cue)

    items = [item(tr("Never"), None)]
    for name, node in document.scene.nodes.items():
        label, kind = document.label_of(name), tag_of(node)
        if kind == "attractor":
            items.append(item(tr("Arrival at {name}", name=label), Cue(when="arrival", node=name)))
        elif kind == "collider":
            items.append(item(tr("Collision with {name}", name=label), Cue(when="collision", node=name)))
        elif kind == "particles":
            items.append(item(tr("Birth in {name}", name=label), Cue(when="birth", node=name)))
            items.append(item(tr("Death in {name}", name=label), Cue(when="death", node=name)))
        elif kind == "skeleton":
            events = dict.fromkeys(event.name for event in rig_events(document.scene, [name]))
            each = [item(event, Cue(when="marker", node=name, name=event)) for event in events]
            every = item(tr("All"), Cue(when="marker", node=name))
            items.append(Item(tr("Event of {name}", name=label), items=[every, *each]))
    markers = dict.fromkeys(marker.name for marker in document.project.timeline.markers)
    return items + [item(tr("Marker {name}", name=name), Cue(when="marker", name=name)) for name in markers]

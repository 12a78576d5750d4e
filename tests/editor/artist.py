"""Makes any project in the real window, with the pointer and the keyboard, from the controls that the editor shows."""

from contextlib import contextmanager

from app.editor.i18n import tr_word, use_language
from app.editor.inspector.easing import FAMILIES
from app.editor.model.keying import owner_of
from project_schema.codec.describe import fields_of, tag_of
from project_schema.codec.paths import field_at, value_at, value_in
from project_schema.codec.tree import nodes_by_id, walk
from project_schema.values import Range
from tests.editor.desktop import until

_LATER = ("id", "children", "enabled", "schema_version", "nodes", "tracks", "animations", "exports", "settings")


def _typed(value):
    return f"{value:g}" if isinstance(value, float) else str(value)


class Artist:
    def __init__(self, desktop, model):
        self.desktop, self.model = desktop, model
        self.click, self.look, self.do = desktop.click, desktop.look, desktop.do
        self._in_dialog = False
        use_language("en")

    def remake(self):
        model = self.model
        self.menu("bar:File", "New")
        self.do("key", "Home")
        self.click("tree:ParticleSystem1")
        self.do("key", "Delete", "key", "ctrl+s")
        self.desktop.type("job")
        self.fields("", model)
        for animation in model.animations:
            self.add_animation(animation)
        self.show(model.timeline.name)
        for node, parent in walk(model.nodes):
            self.add(node, parent)
        for node, _ in walk(model.nodes):
            self.select(node.id)
            self.fields(node.id, node)
        for setting in model.editor.settings:
            self.expose(setting)
        for animation in (None, *model.animations):
            self.show(animation.name if animation else model.timeline.name)
            if animation:
                self.select(None)
                self.fill("timeline.markers", field_at(model, "timeline.markers"), animation.markers)
                for override in animation.set:
                    self.override(*override.split("="))
            for track in (animation or model).tracks:
                self.key(track)
        self.show(model.timeline.name)
        for preset in model.exports:
            self.export(preset)
        self.do("key", "ctrl+s")
        until(lambda: self.desktop.title.startswith("job"))

    # Places

    def menu(self, place, *labels, button=1):
        self.click(place, button=button)
        self.click(*(f"menu:{label}" for label in labels))

    def context(self, key, *labels):
        """A row's menu is opened on its label."""
        x, y, _, height = self.desktop.rect(key)
        self.menu((x + 14, y + min(height // 2, 10)), *labels, button=3)

    def reach(self, key):
        """Unfold sections until the inspector or the dialog shows this."""
        for _ in range(8):
            sight = self.look(key)
            if key in sight.places:
                return key
            parts, node = key.partition(":")[0].split("."), nodes_by_id(sight.project).get(owner_of(key))
            parts[0] = tag_of(node) if node else parts[0]
            headers = (".".join(parts[:end]) + ":header" for end in range(len(parts), 0, -1))
            header = next((header for header in headers if header in sight.places), None)
            assert header, f"no section holds {key}"
            self.click(header)
        raise AssertionError(f"nothing shows {key}")

    def press(self, key):
        self.click(self.reach(key))

    def enter(self, key, value):
        self.press(key)
        self.desktop.type(_typed(value)) if value != "" else self.do("key", "BackSpace", "key", "Return")

    def select(self, node_id):
        if self.look().selection != ((node_id,) if node_id else ()):
            self.click(f"tree:{node_id}" if node_id else "inspector:project")

    def label(self, node_id):
        return nodes_by_id(self.look().project)[node_id].name or node_id

    # Nodes

    def add(self, node, parent):
        if node.id in nodes_by_id(self.look().project):
            return
        in_group = parent is not None and tag_of(parent) == "group"
        self.select(parent.id if in_group else None)
        if tag_of(node) == "skeleton":
            self.menu("bar:File", "Import Spine rig…")
            self.desktop.enter("file:name", node.file)
        else:
            self.menu("tree:add", tr_word(tag_of(node)), *["Fire"] * (tag_of(node) == "fluid"))
        self.context(f"tree:{self.look().selection[0]}", "Change id")
        self.desktop.type(node.id)
        for child in nodes_by_id(self.look().project)[node.id].children:
            self.click(f"tree:{child.id}")
            self.do("key", "Delete")
        if parent and not in_group:
            start, end = self.desktop.at(f"tree:{node.id}"), self.desktop.at(f"tree:{parent.id}")
            self.desktop.drag(start, 0, end[1] - start[1])
        self.select(node.id)
        self.enter(f"{node.id}.name", node.name)

    # Fields

    def value(self, path):
        sight = self.look()
        if self._in_dialog:
            return value_in(sight.draft, path.split(".")) if path else sight.draft
        return value_at(sight.project, path) if path else sight.project

    def fields(self, path, struct):
        """Those that decide whether others show come first."""
        have = self.value(path)
        for name, field in sorted(fields_of(type(struct)).items(), key=lambda pair: bool(pair[1].when)):
            if name not in _LATER and getattr(have, name) != getattr(struct, name):
                self.fill(f"{path}.{name}" if path else name, field, getattr(struct, name))
                have = self.value(path)

    def fill(self, path, field, want):
        have = self.value(path)
        if have == want:
            return
        if field.name == "plays_in":
            names = (self.model.timeline.name, *(each.name for each in self.model.animations))
            for name in set(names) - set(want):
                self.menu(self.reach(path), name)
        elif field.kind == "struct":
            self._struct(path, field, have, want)
        elif field.kind == "list":
            self._list(path, field, have, want)
        else:
            if field.optional and field.kind not in ("node", "asset") and not field.among and None in (have, want):
                self.press(f"{path}:on")
                have = self.value(path)
            if want is not None or field.kind in ("node", "asset"):
                self.control(path, field, have, want)
        assert path == "editor" or self.value(path) == want, (path, self.value(path), self.look().complaint)

    def _struct(self, path, field, have, want):
        if None in (have, want):
            self.press(f"{path}:on")
        if want is not None:
            if type(self.value(path)) is not type(want):
                self.menu(self.reach(f"{path}.type"), tr_word(tag_of(want)))
            self.fields(path, want)

    def _list(self, path, field, have, want):
        if want is None or (have is None and not want):
            self.press(f"{path}:on")
            return
        for index in reversed(range(len(want), len(have or ()))):
            self.press(f"{path}.{index}:remove")
        for index, item in enumerate(want):
            if index >= len(have or ()):
                self.press(f"{path}:add")
                if len(field.item.structs) > 1 or field.item.kind == "node":
                    self.click("menu:" + (tr_word(tag_of(item)) if field.item.structs else self.label(item)))
                elif field.name == "set":
                    self.click("menu:" + (name if "." not in (name := item.partition("=")[0]) else "Another field"))
            self.fill(f"{path}.{index}", field.item, item)

    def control(self, path, field, have, want):
        if have == want:
            return
        if field.among:
            self.menu(self.reach(path), want)
        elif field.kind == "choice":
            self.menu(self.reach(path), tr_word(want, field.name))
        elif field.kind == "node":
            self.menu(self.reach(path), self.label(want) if want else "None")
        elif field.kind == "bool":
            self.press(path)
        elif field.kind == "asset":
            self._asset(path, want)
        elif field.kind == "vec2":
            self._vector(path, field, have, want)
        elif field.kind == "curve":
            self._curve(path, have, want)
        elif field.kind == "gradient":
            self._gradient(path, have, want)
        else:
            if isinstance(have, Range) != isinstance(want, Range):
                self.press(f"{path}:range")
            for part, value in ((".min", want.min), (".max", want.max)) if isinstance(want, Range) else (("", want),):
                self.enter(path + part, value)

    def _asset(self, path, want):
        self.press(path)
        if not want.startswith("builtin:"):
            self.desktop.enter("asset:path", want)
            self.do("key", "Escape")
            return
        self.desktop.enter("asset:search", want.partition(":")[2])
        if "AssetPicker" in self.look().popups:
            self.click(f"asset:{want}")

    @contextmanager
    def _unlinked(self, path, needed):
        for _ in range(needed):
            self.press(f"{path}:link")
        yield
        for _ in range(needed):
            self.press(f"{path}:link")

    def _vector(self, path, field, have, want):
        with self._unlinked(path, field.name == "scale" and (want[0] != want[1] or have[0] != have[1])):
            for axis, old, new in zip("xy", have, want, strict=True):
                if old != new:
                    self.enter(f"{path}.{axis}", new)

    @staticmethod
    def _ease(ease):
        mode, _, family = ease.rpartition("_")
        return (tr_word(family), tr_word(mode)) if family in FAMILIES else (tr_word(ease),)

    def _curve(self, path, have, want):
        """Keys are typed into the table from the left, so each new one starts out last."""
        self.press(path)
        for _ in have[1:]:
            self.click("curve:1:remove")
        for index, key in enumerate(want):
            if index:
                self.click("curve:add")
                new = next(at for at, each in enumerate(self.value(path)) if each not in want[:index])
            self.desktop.enter(f"curve:{new if index else 0}.at", _typed(key.at))
            self.desktop.enter(f"curve:{index}.value", _typed(key.value))
            if self.value(path)[index].ease != key.ease:
                self.menu(f"curve:{index}.ease", *self._ease(key.ease))
        self.do("key", "Escape")

    def _gradient(self, path, have, want):
        x, y, width, _ = self.desktop.rect(self.reach(path))
        for index in reversed(range(1, len(have))):
            self.menu(f"{path}.{index}", "Delete", button=3)
        for index, stop in enumerate(want):
            x, y, width, _ = self.desktop.rect(path)
            self.click((x + width - 6, y + 8) if index else f"{path}.0")
            self.desktop.enter(f"{path}.{index}.at", _typed(stop.at))
            self.desktop.enter(f"{path}.{index}.value", stop.value)
            if self.value(path)[index].ease != stop.ease:
                self.menu(f"{path}.{index}", "Easing", *self._ease(stop.ease), button=3)

    def expose(self, setting):
        index = len(self.look().project.editor.settings)
        for number, path in enumerate(setting.fields):
            self.select(owner_of(path))
            self.context(
                self.reach(f"{path}:row"), "Show in effect settings", setting.name if number else "New setting"
            )
            if not number and self.look().project.editor.settings[index].name != setting.name:
                self.context(f"setting:{index}:row", "Rename")
                self.desktop.type(setting.name)

    # Time

    def show(self, name):
        if self.model.animations:
            self.click(f"animation:{name}")

    def add_animation(self, animation):
        joins = "interrupts" if animation.after and animation.into else "follows" if animation.after else "leads into"
        self.menu("animation.add", f"One that {joins} {self.model.timeline.name}")
        self.desktop.enter("timeline:duration", _typed(animation.duration))

    def override(self, path, text):
        self.select(owner_of(path))
        self.context(self.reach(f"{path}:row"), "Only in this animation")
        self.enter(path, text)

    def key(self, track):
        target = track.target
        field = field_at(self.model, target)
        self.select(owner_of(target))
        for index, key in enumerate(track.keys):
            self.desktop.enter("timeline:time", _typed(key.at))
            self.press(f"{target}:key")
            self.control(target, field, self._keys(target)[index].value, key.value)
        for index, key in enumerate(track.keys):
            if key.ease != self._keys(target)[index].ease:
                self.menu(f"key:{target}:{index}", "Easing", *self._ease(key.ease), button=3)
        if cue := track.restart_on:
            self.menu(f"row:{target}", "Restart on", f"Event of {self.label(cue.node)}", cue.name, button=3)

    def _keys(self, target):
        return next(track.keys for track in self.look().project.tracks if track.target == target)

    def export(self, preset):
        self.do("key", "ctrl+r")
        self.menu("export:presets", "Defaults")
        self.desktop.enter("export:name", preset.name)
        self._in_dialog = True
        self.fields("", preset)
        self._in_dialog = False
        self.click("export:save", "button:Export")
        until(lambda: not self.look().busy)
        assert "result:close" in self.look().places and not self.look().popups

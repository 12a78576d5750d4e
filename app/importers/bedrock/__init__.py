"""Minecraft Bedrock and Snowstorm particle effects, with the effects that their events start."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, TypeAlias

from app.errors import EmberstageError
from app.importers.bedrock import emitter, motion
from app.importers.bedrock.components import BLOCK, Components
from app.importers.bedrock.curves import read_curves
from app.importers.bedrock.formulas import Formulas
from app.importers.bedrock.look import look
from app.importers.draft import Draft, System
from app.importers.fields import Fields, block, flag, listed, number
from app.importers.terms import text

MOST_SYSTEMS = 64
_CHILD_TYPES = ("emitter", "emitter_bound", "particle", "particle_with_velocity")
Odds: TypeAlias = tuple[float, float]
"""The part of a draw from 0 to 1 for which something happens: its start and its length."""
Slot: TypeAlias = tuple[str, str]
"""Where an event's expressions run: a script, and a condition that may be empty."""


def read(draft: Draft, document: Fields) -> None:
    _Effect(draft, document, draft.around.folder, ())


def _slot(owner: str, at_start: str, age: float | None) -> Slot | None:
    """For an event at an age of the emitter or of a particle."""
    if age is None:
        return None
    if age <= 0:
        return at_start, ""
    due = f"{age - 1e-6:.6f}"
    return f"{owner}_step", f"v.{owner}_age >= {due} && v.{owner}_age - q.delta_time < {due}"


class _Effect:
    """One effect as one system. `ancestors` are the identifiers of the effects that started it."""

    def __init__(
        self, draft: Draft, document: Fields, folder: Path, ancestors: tuple[str, ...], before: Any = None
    ) -> None:
        effect = block(document.get("particle_effect"), "particle_effect")
        description = block(effect.get("description"), "description")
        identifier = str(description.get("identifier") or draft.name)
        self.draft, self.folder, self.lineage = draft, folder, (*ancestors, identifier)
        self.events = block(effect.get("events"), "events")
        self.system = draft.system(identifier.rpartition(":")[2])
        draft.watch(effect, self.system.id)
        self.formulas = formulas = Formulas(draft, self.system, effect)
        parts = Components(block(effect.get("components"), "components"))
        read_curves(formulas, block(effect.get("curves"), "curves"))
        if statements := formulas.script(before, "pre_effect_expression"):
            self.system.run("create", statements)
        emitter.timetable(formulas, parts)
        motion.life(formulas, parts)
        emitter.launch(formulas, parts)
        motion.motion(formulas, parts)
        look(formulas, parts, block(description.get("basic_render_parameters"), "basic_render_parameters"), folder)
        motion.walls(formulas, parts)
        self._space(parts["emitter_local_space"])
        self._particle_events(parts)
        self._emitter_events(parts["emitter_lifetime_events"])
        formulas.declare_the_games_values()
        # The stage has no world light, which is the same as full light.
        parts.value("particle_appearance_lighting")
        # An event that nothing names never fires.
        self.events.skip_unread()
        draft.watch(document, self.system.id)
        document.skip("format_version", "particle_effect")

    def warn(self, message: str) -> None:
        self.draft.warn(f"{self.system.id}: {message}")

    def _space(self, fields: Fields) -> None:
        self.system.node["space"] = "local" if flag(fields.get("position")) else "world"
        if flag(fields.get("velocity")):
            self.system.node["inherit"] = {"velocity": 1.0}
        # It says whether the emitter turns with its entity, and there is none.
        fields.skip("rotation")

    def _particle_events(self, parts: Components) -> None:
        fields = parts["particle_lifetime_events"]
        causes: list[tuple[dict[str, Any], Any]] = [
            ({"when": "birth"}, fields.get("creation_event")),
            ({"when": "death"}, fields.get("expiration_event")),
        ]
        causes += [
            ({"when": "age", "at_age": number(at, "timeline")}, names)
            for at, names in block(fields.get("timeline"), "timeline").items()
        ]
        for hit in listed(parts["particle_motion_collision"].get("events")):
            hit = hit if isinstance(hit, Fields) else Fields([("event", hit)])
            causes.append(
                (
                    {"when": "collision", "min_speed": number(hit.get("min_speed"), "min_speed", 2) * BLOCK},
                    hit.get("event"),
                )
            )
        for cause, names in causes:
            age = {"birth": 0.0, "age": cause.get("at_age")}.get(cause["when"])
            for action, (start, chance) in self._actions(names, _slot("particle", "birth", age)):
                if child := self._child(action):
                    sort = str(action.get("type", "emitter"))
                    single = sort in ("particle", "particle_with_velocity")
                    if single:
                        child.emission |= {"rate": 0, "bursts": [], "repeat": False}
                    trigger = {"emit": child.id, "chance": chance, "count": 1, "whole": not single}
                    trigger["chance_from"] = start
                    trigger["inherit_velocity"] = float(sort == "particle_with_velocity")
                    self.system.node.setdefault("triggers", []).append(cause | trigger)

    def _emitter_events(self, fields: Fields) -> None:
        emission = self.system.emission
        moments = [(0.0, fields.get("creation_event")), (emission.get("duration"), fields.get("expiration_event"))]
        moments += [(number(at, "timeline"), names) for at, names in block(fields.get("timeline"), "timeline").items()]
        if fields.get("travel_distance_events") or fields.get("looping_travel_distance_events"):
            self.warn("its travel distance events need a moving entity, and are left out")
        fields.skip("travel_distance_events", "looping_travel_distance_events")
        for time, names in moments:
            if time is None:
                continue
            # The emitter's age never quite reaches the end of a cycle that has no sleep.
            never = emission.get("repeat") and time >= emission["duration"] + emission["sleep"]
            for action, (start, chance) in self._actions(names, _slot("emitter", "create", None if never else time)):
                if child := self._child(action):
                    if not start < 0.5 <= start + chance:
                        child.node["enabled"] = False
                        self.warn(f"{child.id} is one of a random choice; it is switched off, and another plays")
                    elif len(self.lineage) > 1:
                        self.warn(f"{child.id} plays once from the origin, whether or not its event would come")
                    if str(action.get("type")).startswith("particle"):
                        child.emission |= {"rate": 0, "bursts": [{"count": 1}], "repeat": False}
                    child.emission["start"] = time
                    if emission.get("repeat") and not child.emission.get("repeat"):
                        cycle = emission["duration"] + emission["sleep"]
                        active = min(child.emission.get("duration") or cycle, cycle)
                        child.emission |= {"duration": active, "repeat": True, "sleep": cycle - active}

    def _actions(self, names: Any, slot: Slot | None) -> Iterator[tuple[Fields, Odds]]:
        """The effects that events start, each with its odds. Their expressions go to `slot`, if there is one."""
        for name in listed(names):
            if str(name) not in self.events:
                self.warn(f"there is no event called {str(name)[:40]}")
            yield from self._unfold(self.events.get(str(name)), (0.0, 1.0), slot)

    def _unfold(self, node: Any, odds: Odds, slot: Slot | None) -> Iterator[tuple[Fields, Odds]]:
        event = block(node, "events")
        for step in listed(event.get("sequence")):
            yield from self._unfold(step, odds, slot)
        options = [block(option, "randomize") for option in listed(event.get("randomize"))]
        weights = [max(number(option.get("weight"), "weight", 1), 0) for option in options]
        start, share = odds[0], odds[1] / (sum(weights) or 1)
        for option, weight in zip(options, weights, strict=True):
            yield from self._unfold(option, (start, weight * share), slot)
            start += weight * share
        if (statements := self.formulas.script(event.get("expression"), "an event")) and slot:
            self._run(statements, slot, odds)
        elif statements:
            self.warn("an event's expression cannot be carried over, and is left out")
        if event.get("sound_effect"):
            self.warn("its sounds are left out")
        event.skip("sound_effect", "log")
        if effect := block(event.get("particle_effect"), "particle_effect"):
            yield effect, odds

    def _run(self, statements: str, slot: Slot, odds: Odds) -> None:
        script, conditions = slot[0], [slot[1]] if slot[1] else []
        if odds[1] < 1:
            luck = "v.particle_random_4" if script in ("birth", "particle_step") else "v.emitter_random_4"
            conditions.append(f"{luck} >= {text(odds[0])} && {luck} < {text(sum(odds))}")
        guarded = f"({' && '.join(conditions)}) ? {{{statements.rstrip('; ')};}}"
        self.system.run(script, guarded if conditions else statements)

    def _child(self, action: Fields) -> System | None:
        identifier, before = str(action.get("effect")), action.get("pre_effect_expression")
        if (sort := str(action.get("type", "emitter"))) not in _CHILD_TYPES:
            self.warn(f"the event type {sort[:40]} is unknown, so an emitter stands in")
        if identifier in self.lineage or len(self.draft.nodes) >= MOST_SYSTEMS:
            self.warn(f"the child effect {identifier[:60]} starts itself or is one too many, and is left out")
            return None
        root = next(
            (folder for folder in (self.folder, *self.folder.parents[:3]) if folder.name.lower() == "particles"),
            self.folder,
        )
        for path in self.draft.files(root, "*.json"):
            try:
                document = block(self.draft.around.read_json(path, identifier), "file")
                found = block(block(document.get("particle_effect"), "effect").get("description"), "description")
            except EmberstageError:
                continue
            if found.get("identifier") == identifier:
                return _Effect(self.draft, document, path.parent, self.lineage, before).system
        self.warn(f"the child effect {identifier[:60]} is not in the pack, and is left out")
        return None

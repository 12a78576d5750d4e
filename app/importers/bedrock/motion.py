"""How a Bedrock particle lives and moves."""

import math
from typing import Any

from app.expr.program import compile_expression
from app.importers.bedrock.components import BLOCK, Components
from app.importers.bedrock.formulas import Formulas, texts
from app.importers.fields import Fields, flag
from app.importers.terms import call, times


def life(formulas: Formulas, parts: Components) -> None:
    system, fields = formulas.system, parts["particle_lifetime_expression"]
    expiry = formulas.term(fields.get("expiration_expression"), "expiration_expression")
    system.particle["lifetime"] = formulas.native(formulas.term(fields.get("max_lifetime"), "max_lifetime", 1), least=0)
    if expiry != 0:
        system.scripts["die_when"] = str(expiry)
        system.particle["endless"] = fields.get("max_lifetime") is None
    scripts = parts["particle_initialization"]
    update, render = (
        formulas.script(scripts.get(f"per_{when}_expression"), f"per_{when}_expression")
        for when in ("update", "render")
    )
    if update:
        system.run("particle_step", update)
    # What a draw script writes is forgotten, so one that builds a value up or feeds the motion must run at each step.
    program = compile_expression(render)
    moving = " ".join(
        texts([parts["particle_motion_dynamic"], parts["particle_motion_parametric"], fields, update])
    ).lower()
    if program.writes & program.reads or any(name.removeprefix("variable") in moving for name in program.writes):
        system.run("particle_step", render)
    elif render:
        system.run("draw", render)


def motion(formulas: Formulas, parts: Components) -> None:
    system, dynamic, driven = formulas.system, parts["particle_motion_dynamic"], parts["particle_motion_parametric"]

    def number_of(fields: Fields, name: str, each_step: bool = False) -> Any:
        return formulas.native(formulas.term(fields.get(name), name), each_step)

    spin = parts["particle_initial_spin"]
    system.particle |= {"rotation": number_of(spin, "rotation"), "spin": number_of(spin, "rotation_rate")}
    if "particle_motion_dynamic" in parts:
        system.particle["spin_acceleration"] = number_of(dynamic, "rotation_acceleration", True)
        for field, name in (("damping", "linear_drag_coefficient"), ("spin_damping", "rotation_drag_coefficient")):
            system.particle[field] = number_of(dynamic, name, True)
            if formulas.guess(formulas.term(dynamic.get(name), name)) < 0:
                formulas.draft.warn(f"{system.id}: a negative {name} cannot be carried over, so none stands in")
    x, y, _ = (
        times(part, BLOCK) for part in formulas.vector(dynamic.get("linear_acceleration"), "linear_acceleration", 3)
    )
    if x == 0 and y != 0 and not isinstance(y, str):
        system.modifiers["gravity"] = {"strength": abs(y), "direction": math.copysign(90, y)}
    elif x != 0 or y != 0:
        system.modifiers["acceleration"] = {"x": formulas.native(x, True), "y": formulas.native(y, True)}
    drive = {"rotation": formulas.term(driven.get("rotation"), "rotation")} if "rotation" in driven else {}
    if driven.get("relative_position"):
        x, y, _ = formulas.vector(driven.get("relative_position"), "relative_position", 3)
        drive |= {"x": times(x, BLOCK), "y": times(y, BLOCK)}
    if drive:
        system.modifiers["drive"] = drive


def walls(formulas: Formulas, parts: Components) -> None:
    draft, system = formulas.draft, formulas.system
    plane = formulas.vector(parts.value("particle_kill_plane"), "particle_kill_plane", 4)
    # Snowstorm takes a plane of zeros for none.
    if any(plane):
        a, b, _, d = map(formulas.guess, plane)
        if (square := a * a + b * b) > 1e-12:
            pose = {"position": [-d * a / square * BLOCK, -d * b / square * BLOCK], "rotation": call("atan2", -a, b)}
            draft.node("collider", f"{system.id} kill plane", transform=pose, response="die", affects=[system.id])
        else:
            draft.warn(f"{system.id}: its kill plane faces the viewer, and is left out")
    hits = parts["particle_motion_collision"]
    if "particle_motion_collision" in parts and (enabled := formulas.term(hits.get("enabled"), "enabled", 1)) != 0:
        bounce, radius, drag = (
            formulas.guess(formulas.term(hits.get(name), name))
            for name in ("coefficient_of_restitution", "collision_radius", "collision_drag")
        )
        ground = draft.node("collider", f"{system.id} ground", enabled=False, contain=True, affects=[system.id])
        ground |= {"transform": {"position": [0, -BLOCK]}, "bounce": bounce, "particle_radius": radius * BLOCK}
        ground |= {"friction": drag / 30, "response": "die" if flag(hits.get("expire_on_contact")) else "bounce"}
        if isinstance(enabled, str):
            system.scripts["collide_while"] = enabled
        draft.warn(f"{system.id}: it collides with world blocks; switch on {ground['id']} for a floor")
    else:
        hits.skip_unread()
    for name in ("particle_expire_if_in_blocks", "particle_expire_if_not_in_blocks"):
        if parts.value(name):
            draft.warn(f"{system.id}: {name} needs world blocks, and is left out")

"""A system's variables, named curves and Molang scripts."""

from typing import Annotated, TypeAlias

from project_schema.values import RAMP, Curve, Formula, Script, Spec, meta

VariableName: TypeAlias = Annotated[str, meta("Name", "Expressions read it as v.NAME.")]


class Variable(Spec, frozen=True, kw_only=True):
    """A number that this system's expressions can read."""

    name: VariableName = "amount"
    value: Annotated[float, meta("Value", "What it holds until a script changes it.", slider=(0, 10))] = 1.0


class NamedCurve(Spec, frozen=True, kw_only=True):
    """A variable whose value is a curve, read at input / range."""

    name: VariableName = "curve"
    input: Annotated[Formula, meta("Input", "Where the curve is read, from 0 to the range.")] = "v.particle_age"
    range: Annotated[Formula, meta("Range", "The input at the curve's right end.")] = "v.particle_lifetime"
    keys: Annotated[Curve, meta("Curve", "The variable's value.", slider=(0, 1))] = RAMP


class Scripts(Spec, frozen=True, kw_only=True):
    """Molang that runs at set moments. An empty script does nothing."""

    variables: Annotated[tuple[Variable, ...], meta("Variables", "Numbers that expressions can read.")] = ()
    curves: Annotated[tuple[NamedCurve, ...], meta("Curves", "Curves that expressions read as variables.")] = ()
    create: Annotated[Script, meta("On creation", "Runs once, for the emitter.")] = ""
    emitter_step: Annotated[Script, meta("Emitter step", "Runs each step, for the emitter.")] = ""
    birth: Annotated[Script, meta("On birth", "Runs once for each particle, before its other numbers.")] = ""
    particle_step: Annotated[Script, meta("Particle step", "Runs each step, for each particle.")] = ""
    draw: Annotated[
        Script, meta("On draw", "Runs before each particle is drawn. What it writes is then forgotten.")
    ] = ""
    emit_while: Annotated[Script, meta("Emit while", "The emitter gives birth only while this is true.")] = ""
    stop_when: Annotated[Script, meta("Stop when", "The emitter stops for good once this is true.")] = ""
    die_when: Annotated[Script, meta("Die when", "A particle dies once this is true.")] = ""
    collide_while: Annotated[Script, meta("Collide while", "A particle hits colliders only while this is true.")] = ""

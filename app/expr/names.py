"""The names that expressions can use."""

from app.expr.functions import CONSTANTS, DRAWS, FUNCTIONS

PREFIXES = {"v": "variable", "t": "temp", "q": "query", "c": "context"}
EMITTER_VARIABLES = (
    "variable.emitter_age",
    "variable.emitter_lifetime",
    *(f"variable.emitter_random_{n}" for n in range(1, 5)),
    "variable.entity_scale",
    "query.life_time",
    "query.delta_time",
)
PARTICLE_VARIABLES = (
    "variable.particle_age",
    "variable.particle_lifetime",
    *(f"variable.particle_random_{n}" for n in range(1, 5)),
    "variable.particle_x",
    "variable.particle_y",
    "variable.particle_vx",
    "variable.particle_vy",
)


def full_name(name: str) -> str:
    """In lower case, with a short prefix spelt out: `V.Size` is `variable.size`."""
    prefix, dot, rest = name.strip().lower().partition(".")
    return PREFIXES.get(prefix, prefix) + dot + rest if dot else prefix


def variable_name(name: str) -> str:
    """The full name of a declared variable or curve, whose `variable.` may be left out."""
    full = full_name(name)
    return full if full.partition(".")[0] in PREFIXES.values() and "." in full else f"variable.{full}"


def completions() -> list[str]:
    """Every built-in name, as people type it."""
    names = (*PARTICLE_VARIABLES, *EMITTER_VARIABLES, *FUNCTIONS, *DRAWS, *CONSTANTS)
    return [name.replace("variable.", "v.").replace("query.", "q.") for name in names]

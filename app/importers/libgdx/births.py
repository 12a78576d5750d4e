"""When a libGDX emitter gives birth, and how long its particles live."""

from app.importers.draft import FRAME, Draft, System, keys
from app.importers.fields import flag
from app.importers.libgdx import minimum
from app.importers.libgdx.sections import Emitter
from app.importers.terms import Term, call, plus, text

_SKIPPED = {"input": "v.particle_age + v.life_offset", "range": "v.particle_lifetime + v.life_offset"}


def read(draft: Draft, system: System, emitter: Emitter) -> None:
    delay, duration = (max(sum(emitter[name].ends("low", 0.001)) / 2, 0) for name in ("delay", "duration"))
    for name in ("delay", "duration"):
        if len(set(emitter[name].ends("low"))) > 1:
            draft.warn(f"{system.id}: its {name} is a range, and the middle of it stands in")
    # However short a cycle is, it emits for one frame, by when its curves have run out.
    for name in ("emission", "life", "life offset", "spawn width", "spawn height"):
        emitter[name].ended = duration < FRAME
    system.emission |= {"start": delay, "duration": max(duration, FRAME)}
    system.emission |= {"repeat": True, "sleep": delay} if flag(emitter["options"].word("continuous")) else {}
    system.node["space"] = "local" if flag(emitter["options"].word("attached")) else "world"
    _counts(draft, system, emitter)
    life = emitter["life"]
    system.particle["lifetime"] = life.over_cycle(system, 3, 0.001)
    if flag(life.word("independent")) and life.flat and (native := life.native(0.001)):
        system.particle["lifetime"] = native[0]
    if emitter["life offset"].peak:
        _skip_ahead(system, emitter)


def _counts(draft: Draft, system: System, emitter: Emitter) -> None:
    emission, stream, most = system.emission, emitter["emission"], emitter["count"]("max")
    least, rate = min(emitter["count"]("min"), most), stream.over_cycle(system, 1)
    duration, sleep = emission["duration"], emission.get("sleep")
    # One particle is born at the very start, whatever the rate. A stream that is running by then gives it.
    running = float(stream.mix(max(stream.ends("low")), max(stream.ends("high")), stream.points[0][1])) > 0
    first: Term = max(least, 1) - running
    if least > 0 and (added := minimum.top_ups(emitter, least, most, duration, sleep)).sum() > 0.5:
        if least == most or minimum.highest_rate(emitter) * minimum.longest_life(emitter) < 0.05 * least:
            # The stream adds next to nothing, so a cap that is kept full holds the count exactly.
            emission |= {"rate": least / FRAME, "max_particles": least, "bursts": [{"count": least}]}
            return
        rates = minimum.as_rates(added, max(0.5, 0.02 * least), sleep is not None)
        points = keys(((time / minimum.FORESEEN, value) for time, value in rates), "step")
        age = plus("q.life_time", -emission["start"])
        rate = plus(rate, system.curve("top_up", points, input=age, range=minimum.FORESEEN))
        draft.warn(f"{system.id}: its minimum count is kept by the curve top_up, which is worked out for average lives")
    if first and sleep is not None:
        # A burst fires in every cycle, and this one belongs to the first.
        first = f"q.life_time < {text(emission['start'] + duration / 2)} ? {text(first)} : 0"
    emission |= {"rate": rate, "max_particles": most, "bursts": [{"count": first}] if first else []}


def _skip_ahead(system: System, emitter: Emitter) -> None:
    """Life Offset: a particle lives only the rest of its life, and reads its curves from there on."""
    whole = system.remember("whole_life", emitter["life"].over_cycle(system, 3, 0.001))
    offset = call("min", emitter["life offset"].over_cycle(system, 2, 0.001), plus(whole, -0.001))
    system.run("birth", f"v.life_offset = {text(call('max', offset, 0))}")
    system.particle["lifetime"] = plus(whole, "-v.life_offset")
    for section in emitter.sections.values():
        section.reading = _SKIPPED

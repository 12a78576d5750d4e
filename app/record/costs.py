"""What an export costs a game, and the limits that a preset sets on that."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from app.errors import EmberstageError
from project_schema.exports import Export

MEGABYTE = 2**20
_MOST_NAMED = 4


@dataclass
class Cost:
    """The last three are those of the busiest frame."""

    bytes: int = 0
    texture: int = 0
    """Video memory as 8-bit RGBA, in bytes."""
    bones: int = 0
    vertices: int = 0
    draw_calls: int = 0
    """A new one starts at each change of page or blend mode."""
    overdraw: float = 0.0
    """The pixels that are drawn, over those of the canvas."""


class OverBudget(EmberstageError):
    """Nothing is written."""


_MEASURES = {
    "bytes": ("max_bytes", 1, "{:,.0f} bytes"),
    "texture": ("max_texture", MEGABYTE, "{:,.2f} MB of texture"),
    "vertices": ("max_vertices", 1, "{:,.0f} vertices"),
    "draw_calls": ("max_draw_calls", 1, "{:,.0f} draw calls"),
    "overdraw": ("max_overdraw", 1, "{:,.2f} canvases of overdraw"),
}
"""Each one's limit, that limit's unit, and how it is said."""
LIMITS = tuple(option for option, _, _ in _MEASURES.values())
"""Those that only judge an export. The bone budget also shapes it."""


def heaviest_first(costs: Mapping[str, Cost]) -> dict[str, Cost]:
    """By the sum of each node's shares of every measure."""
    sums = [sum(column) or 1 for column in zip(*(vars(cost).values() for cost in costs.values()), strict=True)]

    def weight(node: str) -> tuple[float, str]:
        return -sum(own / whole for own, whole in zip(vars(costs[node]).values(), sums, strict=True)), node

    return {node: costs[node] for node in sorted(costs, key=weight)}


def excesses(total: Cost, costs: Mapping[str, Cost], options: Export) -> Iterator[str]:
    for measure, (option, unit, said) in _MEASURES.items():
        limit, needed = getattr(options, option), getattr(total, measure) / unit
        if limit is not None and needed > limit:
            needs = sorted(((getattr(cost, measure) / unit, node) for node, cost in costs.items()), reverse=True)
            number = said.split()[0]
            listed = ", ".join(f"{node} needs {number.format(need)}" for need, node in needs[:_MOST_NAMED] if need)
            yield f"the export needs {said.format(needed)}, and {option} is {limit:,.10g}{': ' * bool(listed)}{listed}"


def require_bones(needs: Mapping[str, int], budget: int | None, about: str = "") -> None:
    total = 1 + sum(needs.values())
    if budget is not None and total > budget:
        listed = ", ".join(f"{node} needs {count}" for node, count in sorted(needs.items(), key=lambda item: -item[1]))
        raise OverBudget(
            f"the skeleton needs {about}{total} bones, and the budget is {budget}: {listed}, and the root is 1. "
            "Lower a system's rate, lifetime or max_particles"
        )

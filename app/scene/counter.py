"""The number that a counter shows."""

from decimal import ROUND_HALF_UP, Decimal

from msgspec.structs import replace

from project_schema.cues import Counter
from project_schema.layers import TextLayer


def written(counter: Counter, events: int) -> str:
    """Where a full stop separates thousands, a comma is the decimal mark."""
    share = round(counter.progress * counter.steps) / counter.steps
    value = counter.value * share + events * (counter.count.each if counter.count else 0.0)
    rounded = round(Decimal(f"{value:.15g}").scaleb(counter.decimals).to_integral_value(ROUND_HALF_UP))
    digits = f"{Decimal(rounded).scaleb(-counter.decimals):,.{counter.decimals}f}"
    return digits.translate({ord(","): counter.group, ord("."): "," if counter.group == "." else "."})


def counted(layer: TextLayer, events: int) -> TextLayer:
    """The layer with its number in its text."""
    return replace(layer, text=layer.text.replace("{}", written(layer.counter, events))) if layer.counter else layer

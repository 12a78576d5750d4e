"""Runs the steps from a file's version to the current one."""

import re
from collections.abc import Callable

from migrations.layout import Data, MigrationError
from migrations.v1_to_v2 import v1_to_v2
from migrations.v2_to_v3 import v2_to_v3
from migrations.v3_to_v4 import v3_to_v4

STEPS: dict[int, Callable[[Data], Data]] = {1: v1_to_v2, 2: v2_to_v3, 3: v3_to_v4}
"""By the version that each one reads. A step leaves its input as it was."""
CURRENT = max(STEPS) + 1
SAME_LAYOUT_SINCE = 3
"""From this version on no field has moved, so a field's path is also its place in the file."""


def version_of(data: Data) -> int:
    """A file's version. One that does not say is known by its layout, and is no later than 3."""
    stated = data.get("schema_version", 1 if "emitter" in data else 2 if "systems" in data else 3)
    match = re.fullmatch(r"\+?0*([1-9][0-9]{0,17})(\.0*)?", str(stated).strip())
    if not match:
        raise MigrationError([(("schema_version",), f"expected a whole number from 1 to {CURRENT}")])
    version = int(match[1])
    if version > CURRENT:
        message = f"version {version} is from a newer Emberstage; this one reads up to version {CURRENT}, so update it"
        raise MigrationError([(("schema_version",), message)])
    return version


def migrate(data: Data) -> Data:
    for version in range(version_of(data), CURRENT):
        data = {"schema_version": version + 1, **STEPS[version](data)}
    return data

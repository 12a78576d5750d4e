"""Version 4 only adds fields, and each of their defaults gives version 3's behaviour."""

from migrations.layout import Data


def v3_to_v4(project: Data) -> Data:
    return {key: value for key, value in project.items() if key != "schema_version"}

"""`python -m project_schema` refreshes the JSON Schema snapshot and the reference page of a checkout."""

import json
from pathlib import Path

from project_schema.codec.json_schema import json_schema
from project_schema.codec.manual import manual

DOCS = Path(__file__).parents[1] / "docs"


def generated() -> dict[Path, str]:
    return {
        DOCS / "ember.schema.json": json.dumps(json_schema(), indent=1, ensure_ascii=False) + "\n",
        DOCS / "fields.md": manual(),
    }


if __name__ == "__main__":
    for path, text in generated().items():
        path.write_bytes(text.encode())
        print(f"Wrote {path}")

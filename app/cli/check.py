"""`emberstage check`."""

import re
from argparse import Namespace

from app.cli.console import fail, say, say_json, warn
from app.effect.checking import check_file

_PLACED = re.compile(r".*?:(?P<line>[0-9]+): (?:(?P<field>[^\s:]+): )?(?P<message>.*)")


def run(arguments: Namespace) -> int:
    results = []
    for file in arguments.files:
        problems, warnings = check_file(file)
        warn(warnings)
        if problems:
            fail("\n".join(problems))
        elif not arguments.json:
            say(f"{file}: ok")
        found = {"problems": list(map(_parted, problems)), "warnings": list(map(_parted, warnings))}
        results.append({"file": file, "ok": not problems} | found)
    is_ok = all(result["ok"] for result in results)
    if arguments.json:
        say_json(is_ok, {"files": results})
    return 0 if is_ok else 1


def _parted(text: str) -> dict[str, object]:
    """Most are worded `file:line: field: message`."""
    match = _PLACED.fullmatch(text)
    line, field, message = (int(match["line"]), match["field"], match["message"]) if match else (None, None, text)
    return {"line": line, "field": field, "message": message, "text": text}

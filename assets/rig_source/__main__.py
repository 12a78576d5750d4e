from pathlib import Path

from assets.rig_source.butterfly import butterfly
from assets.rig_source.knight import knight

for name, rig in (("knight", knight()), ("butterfly", butterfly())):
    rig.save(Path(__file__).parents[1] / "templates" / "rigs", name)

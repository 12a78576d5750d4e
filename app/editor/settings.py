"""The user's preferences, kept between runs."""

import contextlib
import os
from pathlib import Path
from typing import Annotated, Literal

import msgspec
import platformdirs
from msgspec import Meta

RECENT_FILES = 10
Length = Annotated[float, Meta(ge=0, le=20_000)]
Side = Annotated[int, Meta(ge=320, le=20_000)]


class Settings(msgspec.Struct):
    window: tuple[Side, Side] | None = None
    scale: Annotated[float, Meta(ge=1, le=2)] | None = None
    """None follows the display."""
    start_page: bool = True
    language: Literal["system", "en", "zh"] = "system"
    tree_width: Length = 220
    inspector_width: Length = 330
    timeline_height: Length | None = None
    """None is a share of the window."""
    grid: bool = False
    snap: bool = False
    grid_size: Annotated[int, Meta(ge=1, le=1024)] = 32
    gizmos: bool = True
    fluid_velocity: bool = False
    overdraw: bool = False
    motion_paths: bool = False
    onion_skin: bool = False
    onion_frames: Annotated[int, Meta(ge=1, le=5)] = 2
    graph_view: bool = False
    link_scale: bool = True
    backdrop: Literal["checker", "black", "white", "custom"] = "black"
    backdrop_color: Annotated[str, Meta(pattern="^#[0-9a-f]{6}([0-9a-f]{2})?$")] = "#28324a"
    device: Literal["auto", "cpu", "gpu"] = "auto"
    native_dialogs: bool = True
    effects_folder: str = ""
    """The gallery's own effects. Unset, a folder beside these settings."""
    recent: list[str] = []

    def remember(self, file: Path) -> None:
        name = str(file.absolute())
        self.recent = [name, *(other for other in self.recent if other != name)][:RECENT_FILES]


def config_folder() -> Path:
    return Path(os.environ.get("EMBERSTAGE_CONFIG") or platformdirs.user_config_dir("emberstage", appauthor=False))


def load_settings() -> Settings:
    """A missing or damaged file gives the defaults."""
    try:
        return msgspec.json.decode((config_folder() / "settings.json").read_bytes(), type=Settings)
    except (OSError, ValueError, msgspec.MsgspecError):
        return Settings()


def save_settings(settings: Settings) -> None:
    """Preferences are not worth an error: a read-only home folder just forgets them."""
    with contextlib.suppress(OSError, UnicodeError):
        config_folder().mkdir(parents=True, exist_ok=True)
        (config_folder() / "settings.json").write_bytes(msgspec.json.format(msgspec.json.encode(settings)))

"""`.ember.zip`: a project with all of its assets. Nothing in a pack reaches outside it."""

import errno
import lzma
import posixpath
import shutil
import stat
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, TypeAlias

from app.encoding import encoding_of
from app.errors import EmberstageError
from app.storage.bundle import is_clip_text, leaves_folder
from app.storage.companions import companions
from app.storage.files import MAX_FILE_BYTES, cause, read_bytes, require_file
from app.storage.links import is_absolute, links, located, with_true_case
from app.storage.names import has_project_ending, is_pack, is_project_text, project_name
from app.storage.scratch import scratch_folder
from app.storage.source import Source, parse_source
from app.storage.system import extended, writable_path
from project_schema.codec.reader import Judge
from project_schema.project import Project

Members: TypeAlias = dict[str, tuple[zipfile.ZipFile, zipfile.ZipInfo]]
MAIN = "project.ember.yaml"
MAX_UNPACKED_BYTES = 1024**3
MAX_MEMBERS = 20_000
_DAMAGE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, RuntimeError, ValueError, OverflowError)
_UTF8_NAMES = 0x800


@contextmanager
def opened_zip(path: Path) -> Iterator[Members]:
    """The checked members by name."""
    require_file(path)
    try:
        with zipfile.ZipFile(path) as archive:
            yield {name: (archive, info) for name, info in _members(archive, path)}
    except OSError as error:
        raise EmberstageError(f"{path}: cannot be unpacked: {cause(error)}") from None
    except _DAMAGE as error:
        what = "the file is empty" if not path.stat().st_size else f"not a readable zip pack: {error}"
        raise EmberstageError(f"{path}: {what}") from None


def _members(archive: zipfile.ZipFile, path: Path) -> Iterator[tuple[str, zipfile.ZipInfo]]:
    infos = archive.infolist()
    _require_size(len(infos), sum(info.file_size for info in infos), path)
    for info, name in zip(infos, _names(infos), strict=True):
        if leaves_folder(name) or ":" in name or stat.S_ISLNK(info.external_attr >> 16):
            raise EmberstageError(f"{path}: the entry {name!r} leads outside the pack")
        if not name.endswith("/") and not name.startswith("__MACOSX/"):
            yield posixpath.normpath(name), info


def _require_size(count: int, size: int, path: Path) -> None:
    if count > MAX_MEMBERS or size > MAX_UNPACKED_BYTES:
        raise EmberstageError(f"{path}: too large: the limit of a pack is 1 GB unpacked, and {MAX_MEMBERS:,} files")


def _names(infos: list[zipfile.ZipInfo]) -> list[str]:
    """macOS and Chinese Windows do not mark the encoding of their names, so zipfile has read those as cp437."""
    unmarked = {info: info.filename.encode("cp437") for info in infos if not info.flag_bits & _UTF8_NAMES}
    encoding = encoding_of(b"\n".join(unmarked.values()), ("ascii", "utf-8", "gb18030", "cp437"))
    names = (unmarked[info].decode(encoding) if info in unmarked else info.filename for info in infos)
    return [name.replace("\\", "/") for name in names]


def _main(names: list[str], path: Path) -> str:
    """The shallowest project, so that a zipped folder works too."""
    found = [name for name in names if has_project_ending(name) and not is_pack(Path(name))]
    top = [name for name in found if name.count("/") == min(other.count("/") for other in found)]
    top = [name for name in top if posixpath.basename(name) in (MAIN, f"{path.stem}.yaml", f"{path.stem}.json")] or top
    if len(top) != 1:
        what = f"several projects ({', '.join(top[:5])}); call the main one {MAIN}" if top else "no .ember.yaml project"
        raise EmberstageError(f"{path}: the pack holds {what}")
    return top[0]


def _source(members: Members, path: Path) -> tuple[str, Source]:
    name = _main(list(members), path)
    archive, info = members[name]
    if info.file_size > MAX_FILE_BYTES:
        raise EmberstageError(f"{path}/{name}: too large: the size limit of a project file is 16 MB")
    with archive.open(info) as file:
        return name, parse_source(file.read(info.file_size + 1), f"{path}/{name}")


def pack_source(path: Path) -> Source:
    """A pack's project text, with nothing unpacked."""
    with opened_zip(path) as members:
        return _source(members, path)[1]


def extract(members: Members, root: Path) -> None:
    for name, (archive, info) in members.items():
        file_path = extended(writable_path(root / name))
        if file_path.exists():
            raise OSError(errno.EEXIST, f"this system takes {name!r} and another of its entries for one name")
        file_path.parent.mkdir(parents=True, exist_ok=True)
        # zipfile stops at the size that the entry declares.
        with archive.open(info) as packed, file_path.open("wb") as file:
            shutil.copyfileobj(packed, file)


def unpack(path: Path, judge: Judge | None) -> tuple[Source, Project, Path]:
    """A pack's project, and the scratch folder that its references start from."""
    with opened_zip(path) as members:
        main, source = _source(members, path)
        project = source.project(judge, project_name(path))
        root = scratch_folder()
        try:
            extract(members, root)
            folder = (root / main).parent
            require_inside(project, folder, root, str(path))
        except BaseException:
            shutil.rmtree(root, ignore_errors=True)
            raise
    return source, project, folder


def require_inside(project: Project, folder: Path, root: Path, label: str) -> None:
    """Refuse a reference, also one of a clip, that leads out of `root`."""
    waiting, seen = [(project, folder)], set()
    while waiting:
        project, folder = waiting.pop()
        for field_path, _, link in links(project):
            if is_absolute(link) or not located(folder, link).is_relative_to(root):
                raise EmberstageError(f"{label}: {field_path}: {link!r} leads outside the pack")
        for _, asset, link in links(with_true_case(project, folder)):
            file = located(folder, link)
            for page in companions(file):
                if is_absolute(page) or not located(file.parent, page).is_relative_to(root):
                    raise EmberstageError(f"{label}: {link}: its page {page!r} leads outside the pack")
            if file not in seen and is_clip_text(asset, file):
                seen.add(file)
                if not is_project_text(link):
                    raise EmberstageError(
                        f"{label}: the clip {link!r} is not a project, and could name files outside the pack"
                    )
                # A broken clip is reported when it is drawn.
                with suppress(EmberstageError):
                    waiting.append((parse_source(read_bytes(file), link).project(), file.parent))


def write_zip(file: BinaryIO, members: Mapping[str, Path | bytes], path: Path) -> None:
    """The same members always give the same bytes."""
    sizes = [len(content) if isinstance(content, bytes) else content.stat().st_size for content in members.values()]
    _require_size(len(sizes), sum(sizes), path)
    with zipfile.ZipFile(file, "w") as archive:
        for name, content in sorted(members.items()):
            info = zipfile.ZipInfo(name)
            info.create_system, info.external_attr = 3, (stat.S_IFREG | 0o644) << 16
            packed_already = name.lower().endswith((".png", ".jpg", ".jpeg", ".webp", ".zip"))
            info.compress_type = zipfile.ZIP_STORED if packed_already else zipfile.ZIP_DEFLATED
            with archive.open(info, "w") as entry:
                if isinstance(content, bytes):
                    entry.write(content)
                else:
                    with content.open("rb") as asset:
                        shutil.copyfileobj(asset, entry)

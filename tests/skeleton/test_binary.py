"""Binary files, read and written."""

import pytest

from app.skeleton.reading.document import read_document
from app.skeleton.writing.binary import write_binary
from tests.shared import CORPUS, needs_corpus


@needs_corpus
@pytest.mark.parametrize(
    "file", sorted(CORPUS.glob("spine/*/*/*.skel")), ids=lambda file: f"{file.parts[-3]}-{file.stem}"
)
def test_a_real_binary_file_is_written_again_with_nothing_lost(file):
    document = read_document(file.read_bytes())
    written = write_binary(document)
    assert read_document(written) == document
    # Spine's own export of the same rig differs only by names that nothing uses.
    from_json = write_binary(read_document(file.with_suffix(".json").read_bytes()))
    assert len(from_json) == len(written) == pytest.approx(file.stat().st_size, abs=60)

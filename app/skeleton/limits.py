"""What a rig may hold, and the error for one that cannot be played."""

from app.errors import EmberstageError

FILE_BYTES = 128 * 2**20
BONES = 20_000
SLOTS = 20_000
CONSTRAINTS = 10_000
VERTICES = 5_000_000
ATTACHMENTS = 500_000
NUMBERS = 50_000_000
INDICES = 50_000_000
POSE_NUMBERS = 10_000_000
KEYS = 10_000_000
SEQUENCE_FRAMES = 10_000
CLIPPING_VERTICES = 1_000
BONE_UPDATES = 2_000_000
PHYSICS_FPS = 1_000
PHYSICS_NUMBERS = 50_000_000
PHYSICS_STEPS = 1_000_000
PICTURE_PIXELS = 400_000_000
COPIED_NUMBERS = 5_000_000
LARGEST_NUMBER = 1e30


class RigError(EmberstageError):
    """A skeleton or atlas that cannot be played."""


def within(count: int, limit: int, what: str) -> None:
    if count > limit:
        raise RigError(f"it has more than {limit:,} {what}")

"""A text's fill, and letters that come and go."""

import numpy as np
import pytest

from app.draw.items import batches
from tests.draw.scenes import drawn, scene

RED_TO_BLUE = {"gradient": [{"at": 0, "value": "#ff0000"}, {"at": 1, "value": "#0000ff"}]}
STEADY = {"ease": "linear", "duration": 1, "stagger": 0.1, "offset": [0, -40]}


def title(text="HELLO", **fields):
    return scene({"type": "text", "id": "title", "text": text, "font_size": 48, **fields}, size=192)


def letters(effect, time):
    return next(batches(effect.draw_list(time).items), None)


def test_a_gradient_spans_the_ink_and_leaves_the_outline_alone():
    picture = drawn(title("I", fill=RED_TO_BLUE, outline=4, outline_color="#00ff00"))[:, 96]
    inside = np.flatnonzero((picture[:, 1] == 0) & (picture[:, 3] == 255))
    # The font's capitals are 0.714 em high.
    assert abs(picture[inside, 2] - 255 * ((inside + 0.5 - 96) / (0.714 * 48) + 0.5)).max() < 4
    assert picture[inside[0] - 3].tolist() == picture[inside[-1] + 3].tolist() == [0, 255, 0, 255]


@pytest.mark.parametrize("more", [{}, {"outline": 6}, {"dissolve": {"amount": 0.4, "image": "builtin:ramp"}}], ids=str)
@pytest.mark.parametrize("by", ["letter", "word", "line"])
def test_letters_at_rest_are_the_whole_text(by, more):
    text = {"text": "AV To\nفوز 胜", "fill": RED_TO_BLUE, **more}
    whole, apart = drawn(title(**text)), drawn(title(**text, entrance={"by": by}), 1.9)
    assert abs(whole - apart)[whole[..., 3] > 0].mean() < 1.5


def test_each_letter_follows_the_one_before_by_the_stagger():
    effect = title(entrance=STEADY | {"start": 0.2, "rotation": 90, "scale": [3, 3]})
    rest, now, away = letters(effect, 1.9), letters(effect, 0.7), 1 - (0.5 - 0.1 * np.arange(5))
    assert letters(effect, 0.2) is None
    assert now.color[:, 3] == pytest.approx(1 - away)
    assert (now.matrix - rest.matrix)[..., 2] == pytest.approx(np.outer(away, (0, -40)))
    across = (now.matrix[:, 0, 0] + 1j * now.matrix[:, 1, 0]) / rest.matrix[:, 0, 0]
    assert across == pytest.approx((1 + 2 * away) * np.exp(0.5j * np.pi * away))


@pytest.mark.parametrize(
    ("text", "fields", "shown"),
    [
        ("A B C D E", {}, [0, 1]), ("ABCDE", {"order": "backward"}, [3, 4]), ("ABCDE", {"order": "outward"}, [1, 2, 3]),
        ("AB CD EF", {"by": "word"}, [0, 1]),
    ],
)  # fmt: skip
def test_orders(text, fields, shown):
    assert letters(title(text, entrance=STEADY | {"duration": 0} | fields), 0.1).id.tolist() == shown


def test_a_random_order_shows_one_more_at_each_stagger():
    effect = title("ABCDEFGH", entrance=STEADY | {"duration": 0, "order": "random"})
    seen = [set(letters(effect, step / 10).id.tolist()) for step in range(8)]
    assert list(map(len, seen)) == list(range(1, 9)) and seen[3] != {0, 1, 2, 3}


def test_arabic_comes_in_from_the_right_and_marks_stay_with_their_letters():
    assert (np.diff(letters(title("فوز", entrance={}), 1.9).matrix[:, 0, 2]) < 0).all()
    assert len(letters(title("ผู้ที่", entrance={}), 1.9)) == 2


def test_an_exit_takes_over_at_its_start():
    effect = title("AB", entrance={}, exit=STEADY | {"start": 0.8})
    assert letters(effect, 0.7).color[:, 3].tolist() == [1, 1]
    assert letters(effect, 1.3).color[:, 3] == pytest.approx([0.5, 0.6])
    assert letters(effect, 1.95) is None


@pytest.mark.parametrize("text", ["", " \n ", "\u200d", "\u0301"])
def test_next_to_no_text_draws(text):
    assert drawn(title(text, entrance={}, outline=2, fill={}), 1)[..., 3].sum() < 255 * 300


def test_letters_enter_in_the_first_animation_and_leave_in_the_last():
    text = {"type": "text", "id": "title", "text": "AB", "entrance": {}, "exit": {}}
    joined = [{"name": "in", "into": "idle"}, {"name": "out", "after": "idle"}]
    idle = scene(text, timeline={"name": "idle", "loop": True}, animations=joined)
    coming, going, resting = idle.playing("in"), idle.playing("out"), drawn(idle)
    assert resting.any() and not drawn(coming).any() and not drawn(going, 1).any()
    assert all((picture == resting).all() for picture in (drawn(coming, 1), drawn(idle, 0.1), drawn(going)))

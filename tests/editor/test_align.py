import pytest

from project_schema.forces import Attractor
from project_schema.layers import ImageLayer
from project_schema.node import Transform
from project_schema.nodes import Group


def box(name, x, y, width, height):
    return ImageLayer(id=name, image="builtin:square", size=(width, height), transform=Transform(position=(x, y)))


@pytest.fixture
def three(ed):
    point = Attractor(id="c", transform=Transform(position=(300, 50)))
    ed.load(box("a", 0, 0, 100, 40), box("b", 100, -100, 20, 20), point)
    ed.select("a", "b", "c")
    return ed


@pytest.mark.parametrize(
    ("item", "positions"),
    [
        ("Left edges", [(0, 0), (-40, -100), (-50, 50)]),
        ("Top edges", [(0, 30), (100, 40), (300, 50)]),
        ("Horizontal centres", [(125, 0), (125, -100), (125, 50)]),
        ("Distribute horizontally", [(0, 0), (175, -100), (300, 50)]),
    ],
)
def test_several_nodes_line_up_by_their_boxes(three, item, positions):
    three.menu("bar:Scene", "Align", item)
    assert [node.transform.position for node in three.project.nodes] == positions and three.steps == 1


def test_one_node_in_a_turned_group_lines_up_with_the_canvas(ed):
    turned = Transform(rotation=90, scale=(2, 2))
    ed.load(Group(id="g", transform=turned, children=(box("a", 5, 0, 100, 40),)))
    ed.select("a")
    ed.menu("bar:Scene", "Align", "Right edges")
    assert ed.get("a.transform.position") == (5, -(512 - 40) / 2)

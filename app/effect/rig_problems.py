"""What is wrong with a project's rigs, and with the names that it asks of them."""

from collections.abc import Iterable, Iterator, Mapping

from app.resources.resources import Resources
from app.skeleton.model import Model, load_model, model_problem
from project_schema.appearance import ParticleSkeleton
from project_schema.codec.paths import leaves, suggestion
from project_schema.codec.problems import Problem
from project_schema.nodes import Node
from project_schema.skeleton import Skeleton
from project_schema.system import ParticleSystem


def rig_of(nodes: Mapping[str, Node], node: Node, path: str) -> Skeleton | ParticleSkeleton | None:
    """The rig that a field of a node is about."""
    part = path.partition(".")[0]
    found: object
    if part in ("follow", "shape"):
        found = nodes.get(getattr(getattr(node, part), "node", None) or "")
    else:
        found = node.appearance.skeleton if isinstance(node, ParticleSystem) else node
    return found if isinstance(found, Skeleton | ParticleSkeleton) else None


def model_of(resources: Resources, nodes: Mapping[str, Node], node: Node, path: str) -> Model | None:
    spec = rig_of(nodes, node, path)
    return load_model(resources, spec.file, spec.atlas) if spec else None


def rig_problems(resources: Resources, nodes: Mapping[str, Node], among: Iterable[str]) -> Iterator[Problem]:
    for node in map(nodes.__getitem__, among):
        for path, field, value in leaves(node):
            if field.asset == "skeleton" and (spec := rig_of(nodes, node, path)):
                if problem := model_problem(resources, spec.file, spec.atlas):
                    yield Problem(f"{node.id}.{path}", problem)
            elif field.among and value and (model := model_of(resources, nodes, node, path)):
                names = getattr(model.rig, field.among)
                if value not in names and value != "default":
                    hint = suggestion(value, list(names.all))
                    yield Problem(f"{node.id}.{path}", f"{node.id}: the rig has no {names.what} {value!r}{hint}")

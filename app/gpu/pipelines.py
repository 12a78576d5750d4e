"""Compiles each shader when it is first needed."""

from typing import Any

from app.gpu.sources import Binding, source

_BUFFERS = {"uniform": "uniform", "storage, read": "read-only-storage", "storage, read_write": "storage"}


def _blend(color: str, alpha: str | None = None) -> dict[str, dict[str, str]]:
    """Each part is the source's factor, the operation and the target's factor."""
    names = "src_factor", "operation", "dst_factor"
    parts = {"color": color, "alpha": alpha or color}
    return {part: dict(zip(names, words.split(), strict=True)) for part, words in parts.items()}


BLENDS = {
    # blend.wgsl prepares the source for these four.
    "normal": _blend("one add one-minus-src-alpha"),
    "add": _blend("one add one-minus-src-alpha"),
    "multiply": _blend("zero add src"),
    "screen": _blend("one add one-minus-src"),
    "sum": _blend("one add one"),
    "least": _blend("one min one"),
    "erase": _blend("zero add one-minus-src-alpha"),
    # With a source of ones, these turn a picture into itself over white with 1 - alpha, and back. Only in that form
    # is multiplying over transparency a plain product.
    "over white": _blend("one-minus-dst-alpha add one", "one-minus-dst-alpha add zero"),
    "off white": _blend("dst-alpha reverse-subtract one", "one-minus-dst-alpha add zero"),
}


class Pipelines:
    def __init__(self, device: Any) -> None:
        self._device = device
        self._shaders: dict[str, tuple[Any, Any, Any]] = {}
        self._pipelines: dict[tuple[str | None, ...], Any] = {}

    def bindings(self, shader: str) -> Any:
        """The layout of its bind group."""
        return self._shader(shader)[1]

    def render(self, shader: str, entry: str, format: str, blend: str | None) -> Any:
        key = shader, entry, format, "normal" if blend == "add" else blend
        if key not in self._pipelines:
            module, _, layout = self._shader(shader)
            target = {"format": format, **({"blend": BLENDS[blend]} if blend else {})}
            self._pipelines[key] = self._device.create_render_pipeline(
                layout=layout,
                vertex={"module": module, "entry_point": "vertex"},
                fragment={"module": module, "entry_point": entry, "targets": [target]},
            )
        return self._pipelines[key]

    def compute(self, shader: str, entry: str) -> Any:
        if (shader, entry) not in self._pipelines:
            module, _, layout = self._shader(shader)
            stage = {"module": module, "entry_point": entry}
            self._pipelines[shader, entry] = self._device.create_compute_pipeline(layout=layout, compute=stage)
        return self._pipelines[shader, entry]

    def _shader(self, name: str) -> tuple[Any, Any, Any]:
        if name not in self._shaders:
            device, text = self._device, source(name)
            stages = "COMPUTE" if "@compute" in text.code else "VERTEX|FRAGMENT"
            group = device.create_bind_group_layout(entries=[_entry(binding, stages) for binding in text.bindings])
            module = device.create_shader_module(label=name, code=text.code)
            self._shaders[name] = module, group, device.create_pipeline_layout(bind_group_layouts=[group])
        return self._shaders[name]


def _entry(binding: Binding, stages: str) -> dict[str, Any]:
    entry = {"binding": binding.number, "visibility": stages}
    if binding.space:
        return entry | {"buffer": {"type": _BUFFERS[binding.space]}}
    return entry | {"texture": {"sample_type": "unfilterable-float"}}

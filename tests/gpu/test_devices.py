"""Choosing a device, and losing one."""

import numpy as np
import pytest
from PIL import Image

import emberstage
from app.cli.main import main
from app.effect.devices import Device
from app.effect.effect import Effect
from app.gpu import adapter
from project_schema.codec.decode import decode_project
from tests.gpu.agreement import assert_alike

SNOW = "template:snow"


@pytest.fixture
def no_adapter(monkeypatch):
    monkeypatch.setattr(adapter, "_open", [])
    monkeypatch.setattr(adapter, "_adapters", list)


def lose(gpu):
    with gpu.working() as commands:
        commands.device.destroy()


def test_with_no_adapter_auto_is_the_cpu_and_gpu_is_an_error(no_adapter, tmp_path, capsys):
    assert emberstage.load(SNOW).device == emberstage.load(SNOW, device="auto").device == "cpu"
    assert main(["record", SNOW, "--device", "gpu", "-o", str(tmp_path / "out")]) == 1
    assert "no GPU was found" in capsys.readouterr().err and not list(tmp_path.iterdir())
    with pytest.raises(emberstage.EmberstageError, match="'cuda'"):
        emberstage.load(SNOW, device="cuda")


def test_auto_takes_only_hardware(gpu, monkeypatch):
    for is_hardware, name in ((True, gpu.name), (False, "cpu")):
        monkeypatch.setattr(gpu, "is_hardware", is_hardware)
        assert emberstage.load(SNOW, device="auto").device == name
        assert emberstage.load(SNOW, device="gpu").device == gpu.name


def test_recording_on_the_gpu(gpu, tmp_path, monkeypatch):
    assert main(["record", SNOW, "--frames", "3:4", "--alpha", "premultiplied", "-o", str(tmp_path / "cpu")]) == 0
    monkeypatch.delattr("app.raster.renderer.Rasteriser.render")
    arguments = ["--frames", "3:4", "--alpha", "premultiplied", "--device", "gpu"]
    assert main(["record", SNOW, *arguments, "-o", str(tmp_path / "gpu")]) == 0
    assert_alike(*(np.asarray(Image.open(next((tmp_path / name).glob("*.png")))) for name in ("gpu", "cpu")))


def test_a_lost_device_is_an_error_or_gives_way_to_the_cpu(gpu):
    project = decode_project({"nodes": [{"type": "particles", "id": "s", "calculation": "gpu"}]})
    strict, lenient, midway = (Effect(project, device=Device("gpu", falls_back=each)) for each in (False, True, True))
    expected, frame = Effect(project).render(1), midway.draw_list(1, held=True)
    lenient.render(0.5)
    lose(gpu)
    assert np.array_equal(midway.renderer.render(frame), expected)
    assert np.array_equal(lenient.render(1), expected)
    assert lenient.device == "cpu" and any("drawing on the CPU" in line and "lost" in line for line in lenient.warnings)
    with pytest.raises(emberstage.EmberstageError, match="lost"):
        strict.render(1)
    assert emberstage.load(SNOW, device="gpu").device == gpu.name

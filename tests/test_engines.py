"""Which engine a device name gets."""

import subprocess
import sys
from importlib.machinery import ModuleSpec

import pytest
from tiny_model import write_checkpoint

from docgen.ensemble.lm import engines
from docgen.ensemble.lm.runtime import Runtime
from docgen.ensemble.lm.store import ModelSource
from docgen.ensemble.lm.tasks import Tokens
from docgen.ensemble.loading import Options
from docgen.errors import DocgenError

TOKENS = Tokens(frozenset([10]), ())


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    return ModelSource(str(write_checkpoint(tmp_path_factory.mktemp("model"))))


def test_the_cpu_is_onnx_runtime(source):
    options = Options(device="cpu")
    assert (engines.prepare(source, options) / "model.onnx").exists()
    engine = engines.engine(source, TOKENS, options)
    assert isinstance(engine, Runtime)
    assert engines.appetite(options) == engines.APPETITES["cpu"]


@pytest.mark.skipif(sys.platform == "darwin", reason="MPS is not hidden so easily")
def test_without_an_accelerator_torch_is_not_imported(source, monkeypatch):
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "")
    script = f"""
from docgen.ensemble.lm.engines import *
engine(ModelSource({source.model!r}), Tokens(frozenset(), ()), Options())
print(appetite(Options()), "torch" in sys.modules)"""
    printed = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert printed.split() == [str(engines.APPETITES["cpu"]), "False"]


@pytest.mark.parametrize(
    ("library", "has_driver", "found"),
    [("cuda", True, "cuda"), ("hip", True, "cuda"), ("cuda", False, ""), ("cpu", True, "")],
)
def test_a_card_needs_a_driver_and_a_build_of_torch_for_it(
    tmp_path, monkeypatch, library, has_driver, found
):
    (tmp_path / "lib").mkdir()
    for name in ("cpu", library):
        (tmp_path / "lib" / f"libtorch_{name}.so").touch()
    spec = ModuleSpec("torch", None, origin=str(tmp_path / "__init__.py"))
    monkeypatch.setattr(engines, "find_spec", lambda _: spec)
    monkeypatch.setattr(engines, "_DRIVERS", [tmp_path] * has_driver)
    monkeypatch.setattr(sys, "platform", "linux")
    monkeypatch.delenv("CUDA_VISIBLE_DEVICES", raising=False)
    assert engines.appetite(Options()) == engines.APPETITES[found or "cpu"]


def test_auto_takes_onnx_runtime_when_torch_finds_nothing_after_all(source, monkeypatch):
    torch = pytest.importorskip("torch")
    monkeypatch.setattr(engines, "_likely_accelerator", lambda: "cuda")
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    monkeypatch.setattr(torch.backends.mps, "is_available", lambda: False)
    assert (engines.prepare(source, Options()) / "tokenizer.json").exists()
    assert isinstance(engines.engine(source, TOKENS, Options()), Runtime)


def test_the_torch_engine_runs_on_the_cpu_when_asked(source):
    pytest.importorskip("torch")
    options = Options(device="torch-cpu")
    assert not (engines.prepare(source, options) / "model.onnx").exists()
    engine = engines.engine(source, TOKENS, options)
    assert engine.network.device.type == "cpu"


def test_a_missing_device_is_named_before_any_download():
    pytest.importorskip("torch")
    with pytest.raises(DocgenError, match="no device 'cuda:99'"):
        engines.prepare(ModelSource("/nowhere"), Options(device="cuda:99"))


@pytest.mark.parametrize(
    ("options", "extra", "module"),
    [
        (Options(device="cuda"), "torch", "docgen.ensemble.networks"),
        (Options(ray="auto"), "ray", "docgen.ensemble.lm.cluster"),
    ],
)
def test_a_missing_extra_is_named_before_any_download(monkeypatch, options, extra, module):
    monkeypatch.setitem(sys.modules, extra, None)
    monkeypatch.delitem(sys.modules, module, raising=False)
    monkeypatch.delattr(module, raising=False)
    with pytest.raises(DocgenError, match=rf"pip install '\.\[{extra}\]'"):
        engines.prepare(ModelSource("/nowhere"), options)

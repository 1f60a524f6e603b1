"""Ray, on a real cluster of a head and two worker nodes, all on loopback."""

import itertools
import os
import random
import re
import secrets
import signal
import socket
import tempfile
import time
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pytest
from tiny_model import SHAPES, VOCABULARY, write_checkpoint

if not find_spec("ray"):
    pytest.skip("needs the ray extra", allow_module_level=True)
os.environ["RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER"] = "0"  # on any system: keep to loopback
os.environ.update(RAY_AUTH_MODE="token", RAY_AUTH_TOKEN=secrets.token_hex())  # read on import

from docgen.ensemble.lm import adapters, cluster, engines, member
from docgen.ensemble.lm.cluster import ray
from docgen.ensemble.lm.store import ModelSource
from docgen.ensemble.lm.tasks import Fork, Task, Tokens
from docgen.ensemble.loading import Options
from docgen.errors import DocgenError

TOKENS = Tokens(frozenset(range(0, VOCABULARY, 9)), (70, 78, 73))


class Nodes(NamedTuple):
    cluster: object
    options: Options


@pytest.fixture(scope="module")
def nodes():
    from ray.cluster_utils import Cluster

    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:  # short, for sockets
        # With this file, a head node does not ask the cloud's metadata service where it runs.
        Path(home, "ray_bootstrap_config.yaml").write_text("provider: {type: local}\n")
        project = Path(home, "project")  # a worker that imported from here would fail
        project.mkdir()
        (project / "onnxruntime.py").write_text("raise SystemExit('the project was run')")
        local = Cluster()
        try:
            with pytest.MonkeyPatch.context() as patch:
                for name in ("HOME", "RAY_TMPDIR", "DOCGEN_CACHE_DIR"):
                    patch.setenv(name, home)
                patch.setenv("RAY_USAGE_STATS_REPORT_URL", "")  # or it reports that it reports none
                haste = {"health_check_period_ms": 500, "health_check_initial_delay_ms": 500}
                local.add_node(num_cpus=0, include_dashboard=False, _system_config=haste)
                for _ in range(2):
                    local.add_node(num_cpus=1)
                patch.chdir(project)
                cluster._connect(local.address)
            yield Nodes(local, Options(ray=local.address))
        finally:
            ray.shutdown()
            local.shutdown()


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    folder, chance = write_checkpoint(tmp_path_factory.mktemp("model")), np.random.RandomState(2)
    out, width = SHAPES["mlp.down_proj"]
    delta = tuple(chance.normal(0, 0.2, s).astype(np.float32) for s in ((out, 4), (4, width)))
    adapter = adapters.Adapter({"model.layers.1.mlp.down_proj": delta})
    (folder / "adapter").write_bytes(adapters.to_bytes(adapter))
    return ModelSource(str(folder), adapter=folder / "adapter")


@pytest.fixture
def spread(nodes, monkeypatch):
    """Make engines on the cluster. Afterwards, free the nodes of all that were made."""
    made, start = [], cluster.Cluster.__init__
    monkeypatch.setattr(cluster.Cluster, "__init__", lambda *a: made.append(a[0]) or start(*a))
    yield lambda source: engines.engine(source, TOKENS, nodes.options)
    for engine in made:
        for worker in engine._workers.values():
            ray.kill(worker)


def draw(count):
    chance = random.Random(0)
    forks = Fork((1,)), Fork((2,), seed=1), Fork((3,), (4, 5, 6))
    return [
        Task(tuple(chance.choices(range(VOCABULARY), k=chance.randint(1, 80))), forks)
        for _ in range(count)
    ]


def assert_local(found, source, tasks):
    expected = engines.engine(source, TOKENS, Options(device="cpu")).run(tasks)
    assert [[c.ids for c in forks] for forks in found] == [[c.ids for c in f] for f in expected]
    for field in ("log_probabilities", "marks"):
        a, b = (
            [x for f in side for c in f for x in getattr(c, field)] for side in (found, expected)
        )
        assert a == pytest.approx(b, abs=1e-4)


def on_share(monkeypatch, number, act):
    """Call `act` just before a seat is sent the run's nth share. List all shares."""
    send, shares = cluster.Cluster._send, []

    def sending(self, call, *arguments):
        if call.tasks:
            shares.append(call)
            if len(shares) == number:
                act(self, call.seat)
        send(self, call, *arguments)

    monkeypatch.setattr(cluster.Cluster, "_send", sending)
    return shares


def kill_worker(engine, seat):
    """Arrange for a worker to be killed once it has its next share."""

    def arm(worker):
        worker._engine.run = lambda *_: os.kill(os.getpid(), signal.SIGKILL)

    ray.get(engine._workers[seat].__ray_call__.remote(arm))


def until_both_are_ready(engine):
    deadline = time.monotonic() + 120
    while engine.run(draw(1)) and len(engine._idle) < 2:
        assert time.monotonic() < deadline
        time.sleep(0.1)


def test_two_workers_share_the_work_and_a_killed_ones_is_redone(nodes, spread, source, monkeypatch):
    engine, tasks = spread(source), draw(300)
    assert engines.appetite(nodes.options) == 2 * engines.APPETITES["cpu"]
    assert engine.run([]) == []
    until_both_are_ready(engine)
    shares = on_share(monkeypatch, 3, kill_worker)
    assert_local(engine.run(tasks), source, tasks)
    assert len({share.seat for share in shares}) == 2
    assert sum(len(share.tasks) for share in shares) == len(tasks) + len(shares[2].tasks)
    until_both_are_ready(engine)  # the empty seat was filled again


@pytest.mark.usefixtures("spread")
def test_annotate_writes_the_same_files_as_a_local_run(
    nodes, source, folder, docgen, monkeypatch, tmp_path
):
    """The tiny model's sentences are noise, so each is turned into words by its ids."""
    words = "items names rows files keys paths lines users nodes".split()

    def sentence_of(written, _):
        return f"Gather the {' and '.join(words[n % 9] for n in written.ids[:3])}."

    monkeypatch.setattr(member, "sentence_of", sentence_of)
    preset = tmp_path / "tiny.toml"
    preset.write_text(
        f"[[members]]\nkind = 'model'\nmodel = '{source.model}'\nadapter = '{source.adapter}'"
    )
    for side, file in itertools.product(("local", "spread"), range(8)):
        methods = (f"def take_{n}(a):\n    return a.b{file}(a, {n * 7})\n" for n in range(25))
        folder.write(f"{side}/m{file}.py", "\n\n".join(methods))
    command = "annotate", "--ensemble", preset, "--no-cache", "--min-confidence=0", "--device=cpu"
    monkeypatch.chdir(folder.path / "local")
    assert docgen(*command).status == 0
    shares = on_share(monkeypatch, 2, kill_worker)
    monkeypatch.chdir(folder.path / "spread")
    result = docgen(*command, "--ray", nodes.options.ray, "--format=json")
    assert (result.status, len(result.json["written"])) == (0, 200)  # and nothing else on stdout
    assert sum(len(share.tasks) for share in shares) == 200 + len(shares[1].tasks)
    local, spread = ([folder.read(f"{s}/m{n}.py") for n in range(8)] for s in ("local", "spread"))
    assert spread == local
    assert len(set(re.findall("Gather the .*", "".join(local)))) > 10


def test_a_fault_on_every_node_is_named(spread, source):
    with pytest.raises(DocgenError, match=r"no worker .* /nowhere must exist on every node"):
        spread(source._replace(model="/nowhere")).run(draw(1))


def test_another_version_on_the_nodes_is_refused(spread, source, monkeypatch):
    monkeypatch.setattr(cluster, "__version__", "0.0.0")
    with pytest.raises(DocgenError, match=r"a node has docgen .*, and this is 0\.0\.0"):
        spread(source).run(draw(1))


@pytest.mark.parametrize(("device", "message"), [("cuda", "has no GPU"), ("cuda:1", "not cuda:1")])
def test_a_device_that_the_cluster_lacks(nodes, device, message):
    with pytest.raises(DocgenError, match=message):
        engines.appetite(nodes.options._replace(device=device))


@pytest.mark.parametrize("address", ["local", "127.0.0.1", "127.0.0.1:x", None])
def test_an_address_without_a_cluster(address):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        with pytest.raises(DocgenError, match="cannot join the Ray cluster"):
            cluster._connect(address or f"127.0.0.1:{closed.getsockname()[1]}")


def test_each_gpu_is_a_seat_and_other_nodes_are_then_left_out(monkeypatch):
    found = [("a", True, {"GPU": 2.0}), ("b", True, {"CPU": 8.0}), ("c", False, {"GPU": 1.0})]
    rows = [dict(zip(("NodeID", "Alive", "Resources"), row, strict=True)) for row in found]
    monkeypatch.setattr(ray, "nodes", lambda: rows)
    assert cluster._seats(Options()) == [("a", 0, "cuda"), ("a", 1, "cuda")]
    assert cluster._seats(Options(device="cpu")) == [("b", None, "cpu")]


def test_a_whole_node_may_die(nodes, spread, source, monkeypatch):
    engine, tasks = spread(source), draw(300)
    until_both_are_ready(engine)
    by_id = {node.node_id: node for node in nodes.cluster.worker_nodes}

    def remove(engine, seat):
        kill_worker(engine, seat)  # or it could outlive its node for long enough to answer
        nodes.cluster.remove_node(by_id[seat.node], allow_graceful=False)

    shares = on_share(monkeypatch, 2, remove)
    assert_local(engine.run(tasks), source, tasks)
    assert sum(len(share.tasks) for share in shares) == len(tasks) + len(shares[1].tasks)

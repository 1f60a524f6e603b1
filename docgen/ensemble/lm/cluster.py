"""An engine that spreads its tasks over a Ray cluster. Workers see token ids, and write no file."""

import logging
import os
import socket
import tempfile
import time
from collections import Counter, deque
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from docgen import __version__
from docgen.ensemble.lm import engines
from docgen.ensemble.lm.store import ModelSource
from docgen.ensemble.lm.tasks import Continuation, Task, Tokens
from docgen.ensemble.loading import TORCH_ON_CPU, Options
from docgen.errors import DocgenError, gist

os.environ["RAY_USAGE_STATS_ENABLED"] = "0"
os.environ["RAY_ENABLE_UV_RUN_RUNTIME_ENV"] = "0"  # under `uv run` it would upload the project

import ray
from ray.exceptions import RayError, RayTaskError
from ray.job_config import JobConfig
from ray.util.scheduling_strategies import NodeAffinitySchedulingStrategy

_LIVES = 3  # a seat is given up once this many of its workers in a row have died
_PATIENCE = 120.0  # seconds to wait while the cluster starts no worker at all


class _Seat(NamedTuple):
    """Room for one model: a GPU, or a node without any."""

    node: str
    gpu: int | None
    device: str

    @property
    def appetite(self) -> int:
        return engines.appetite(Options(device=self.device))


class _Call(NamedTuple):
    """What a worker is busy with."""

    seat: _Seat
    method: str
    tasks: Sequence[int] = ()


class Worker:
    """The actor. It runs the node's own installation of docgen."""

    def version(self) -> str:
        """Return the version of docgen on this node."""
        return __version__

    def load(self, source: ModelSource, adapter: bytes | None, tokens: Tokens, device: str) -> None:
        """Load the model, downloading it if this node lacks it."""
        if Path(source.model).is_absolute() and not Path(source.model).is_dir():
            raise DocgenError(f"the model's folder {source.model} must exist on every node")
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, "adapter.safetensors")
            file.write_bytes(adapter or b"")
            source = source._replace(adapter=file if adapter else None)
            self._engine = engines.engine(source, tokens, Options(device=device))

    def run(self, tasks: Sequence[Task]) -> list[list[Continuation]]:
        """Run a share of the tasks."""
        return self._engine.run(tasks)


class Cluster:
    """Hands shares to whichever workers are ready, and a lost worker's share to the others."""

    def __init__(self, source: ModelSource, tokens: Tokens, options: Options) -> None:
        """Connect to the cluster. Its workers are started by the first tasks."""
        self.join(options)
        adapter = ray.put(source.adapter.read_bytes()) if source.adapter else None
        self._model = source._replace(adapter=None), adapter, tokens
        self._options, self._actor = options, ray.remote(Worker)
        self._workers: dict[_Seat, Any] = {}
        self._calls: dict[Any, _Call] = {}
        self._idle: deque[_Seat] = deque()
        self._deaths: Counter[_Seat] = Counter()
        self._cause = "its nodes have left"

    @staticmethod
    def join(options: Options) -> int:
        """Connect, and return the number of tasks that keeps every worker busy."""
        if options.device not in ("auto", "cpu", "cuda", "mps", TORCH_ON_CPU):
            raise DocgenError(f"with --ray, use auto, cpu, cuda or mps, not {options.device}")
        if not ray.is_initialized():
            _connect(options.ray or "")
        if not (seats := _seats(options)):
            kind = "GPU" if options.device == "cuda" else "CPU"
            raise DocgenError(
                f"the Ray cluster has no {kind}; add a node, or choose another --device"
            )
        return sum(seat.appetite for seat in seats)

    def run(self, tasks: Sequence[Task]) -> list[list[Continuation]]:
        """Return the continuation of every fork of every task, in order."""
        # The long ones go first, and together: that pads least and leaves the shortest tail.
        waiting = deque(sorted(range(len(tasks)), key=lambda n: -len(tasks[n].prompt)))
        results: dict[int, list[Continuation]] = {}
        last_active = time.monotonic()
        while len(results) < len(tasks):
            self._fill_seats()
            self._hand_out(tasks, waiting)
            if any(call.method != "version" for call in self._calls.values()):
                last_active = time.monotonic()
            elif time.monotonic() - last_active > _PATIENCE:
                raise DocgenError("the Ray cluster has no room for a worker; see `ray status`")
            for answer in ray.wait(list(self._calls), timeout=1)[0]:
                call = self._calls.pop(answer)
                try:
                    results |= self._take(call, ray.get(answer))
                except (RayError, DocgenError) as error:
                    waiting.extendleft(call.tasks)
                    self._dismiss(call.seat, error)
        return [results[n] for n in range(len(tasks))]

    def _fill_seats(self) -> None:
        """Start a worker on every empty seat, those of nodes that joined meanwhile included."""
        for seat in _seats(self._options):
            if seat not in self._workers and self._deaths[seat] < _LIVES:
                self._workers[seat] = self._actor.options(
                    num_cpus=int(seat.gpu is None),
                    num_gpus=int(seat.gpu is not None),
                    scheduling_strategy=NodeAffinitySchedulingStrategy(seat.node, soft=False),
                ).remote()
                self._send(_Call(seat, "version"))
        if not self._workers:
            raise DocgenError(
                f"no worker of the Ray cluster can run the model: {self._cause}. "
                "Mend that on the nodes, or leave out --ray"
            )

    def _hand_out(self, tasks: Sequence[Task], waiting: deque[int]) -> None:
        while waiting and self._idle:
            seat = self._idle.popleft()
            size = min(seat.appetite, -(-len(tasks) // len(self._workers)), len(waiting))
            share = [waiting.popleft() for _ in range(size)]
            self._send(_Call(seat, "run", share), [tasks[n] for n in share])

    def _send(self, call: _Call, *arguments: object) -> None:
        self._calls[getattr(self._workers[call.seat], call.method).remote(*arguments)] = call

    def _take(self, call: _Call, answer: Any) -> dict[int, list[Continuation]]:
        """Give a worker that has answered its next job, and return what it has finished."""
        if call.method == "version":
            if answer != __version__:
                raise DocgenError(
                    f"a node has docgen {answer}, and this is {__version__}; install the same"
                )
            self._send(_Call(call.seat, "load"), *self._model, call.seat.device)
            return {}
        self._idle.append(call.seat)
        if call.method == "load":
            return {}
        self._deaths[call.seat] = 0
        return dict(zip(call.tasks, answer, strict=True))

    def _dismiss(self, seat: _Seat, error: Exception) -> None:
        """Empty a seat. A fault that names its cause would only happen again there."""
        ray.kill(self._workers.pop(seat))
        cause = error.cause if isinstance(error, RayTaskError) else error
        self._deaths[seat] += _LIVES if isinstance(cause, DocgenError) else 1
        self._cause = str(cause).strip().rpartition("\n")[2] or type(cause).__name__
        if "No module named 'docgen'" in str(error):
            self._deaths[seat], self._cause = _LIVES, "docgen must be installed on every node"
        self._options.progress("A Ray worker was lost; the others take its share", 0, None)


def _seats(options: Options) -> list[_Seat]:
    listed = ray.nodes()  # type: ignore[no-untyped-call]
    nodes = {node["NodeID"]: node["Resources"] for node in listed if node["Alive"]}
    gpus = [_Seat(n, gpu, "cuda") for n in nodes for gpu in range(int(nodes[n].get("GPU", 0)))]
    if options.device == "cuda" or (options.device == "auto" and gpus):
        return gpus
    device = "cpu" if options.device == "auto" else options.device
    return [_Seat(node, None, device) for node in nodes if nodes[node].get("CPU", 0) >= 1]


def _connect(address: str) -> None:
    """Join a running cluster. None is ever started: a head node asks the cloud about itself."""
    try:
        if address != "auto":
            place = urlsplit(address if "://" in address else f"//{address}")
            if not (place.hostname and place.port):
                raise ValueError("an address is auto, HOST:PORT or ray://HOST:PORT")
            # Ray itself would try a closed port for many minutes.
            socket.create_connection((place.hostname, place.port), timeout=10).close()
        # Unless a job is a client's, Ray puts the working folder first on the workers' module
        # path, and they would import the code of the project that is being annotated.
        is_client = address.startswith("ray://")
        job: dict[str, Any] = {} if is_client else {"job_config": JobConfig(_client_job=True)}
        # Ray reports a dead worker on stdout, amid the patch or the JSON, and has no switch for it.
        vars(ray._private.worker)["print_to_stdstream"] = lambda *_, **__: None
        ray.init(address, **job, log_to_driver=False, logging_level=logging.ERROR)
    except (OSError, ValueError, RuntimeError, ImportError, RayError) as error:
        raise DocgenError(
            f"cannot join the Ray cluster at {address}: {gist(error)}. "
            "Check the address, and `ray status`"
        ) from error

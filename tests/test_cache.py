"""The cache of generated comments, and `docgen cache`."""

import random
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from helpers import subject

from docgen.ensemble import cache
from docgen.ensemble.lm.cache import CachedEngine
from docgen.ensemble.lm.tasks import Continuation, Fork, Task
from docgen.ensemble.presets import TorchMember
from docgen.ensemble.records import Candidate
from docgen.ensemble.remembered import Remembered
from docgen.resources import cache_dir


def entries(numbers):
    return {cache.key_of(n): b"value %d" % n * 20 for n in numbers}


class Counting:
    def __init__(self):
        self.asked = []

    def run(self, tasks):
        self.asked += tasks
        return [
            [Continuation([70_000, *t.prompt[:1]], [-0.1, -1 / 3], [*f.given]) for f in t.forks]
            for t in tasks
        ]

    def propose(self, subjects):
        self.asked += subjects
        return [[Candidate(f"Do {s.name}.", "hub", "best", {"score": -1 / 3})] for s in subjects]


def test_only_new_forks_reach_the_engine_and_results_come_back_exactly():
    engine, forks = Counting(), (Fork((1,)), Fork((1,), seed=1), Fork((1,), (2, 3)))
    tasks = [Task((5, 6), forks), Task((7,), forks[:1]), Task((5, 6), forks), Task((8,), ())]
    CachedEngine("a", lambda: engine).run([Task((5, 6), forks[:2]), tasks[1]])
    engine.asked.clear()
    assert CachedEngine("a", lambda: engine).run(tasks) == Counting().run(tasks)
    assert set(engine.asked) == {Task((5, 6), forks[2:])}
    assert CachedEngine("a", pytest.fail).run(tasks) == Counting().run(tasks)
    CachedEngine("another model", lambda: engine).run(tasks[1:2])
    assert engine.asked[-1] == tasks[1]


def test_a_torch_member_is_not_loaded_again_until_its_weights_change(folder):
    member, subjects = Counting(), [subject("def a(): pass"), subject("def b(): pass")]
    entry = TorchMember("stacked", {"models": [{"model": "mine"}]}, folder.path)
    folder.write("mine/model.safetensors", "old")
    first = Remembered(entry, lambda: member).propose(subjects)
    assert Remembered(entry, pytest.fail).propose(subjects) == first == Counting().propose(subjects)
    folder.write("mine/model.safetensors", "retrained")
    Remembered(entry, lambda: member).propose(subjects)
    assert member.asked == subjects * 2


def test_the_oldest_go_first_unless_they_are_in_use(monkeypatch):
    monkeypatch.setattr(cache, "MOST_ENTRIES", 1000)
    sizes = []
    for start in range(0, 6000, 200):
        cache.keep(entries(range(start, start + 200)))
        assert cache.recall([cache.key_of(0)]) == entries([0])
        sizes.append(cache.file().stat().st_size)
    assert 990 < cache.count() <= 1000 and sizes[-1] < 1.2 * sizes[8]
    assert cache.recall(list(entries([1, 5999]))) == entries([5999])


@pytest.mark.parametrize("seed", range(40))
def test_damage_never_gives_a_wrong_value_and_is_mended(seed):
    stored, chance = entries(range(300)), random.Random(seed)
    cache.keep(stored)
    data = bytearray(cache.file().read_bytes())
    if seed < 4:
        data = [b"", b"not a database" * 99, data[:5000], bytes(len(data))][seed]
    for _ in range(seed * (seed >= 4)):
        data[chance.randrange(len(data) if seed % 2 else 100)] = chance.randrange(256)
    cache.file().write_bytes(data)
    found = cache.recall(list(stored))
    assert found.items() <= stored.items()
    cache.keep({key: value for key, value in stored.items() if key not in found})
    cache.keep({key: stored[key] for key in stored.keys() - cache.recall(list(stored)).keys()})
    assert cache.recall(list(stored)) == stored


def test_a_cache_that_is_locked_or_cannot_be_made_fails_nothing(monkeypatch, tmp_path):
    monkeypatch.setattr(cache, "_PATIENCE", 0.01)
    cache.keep(entries([1]))
    with closing(sqlite3.connect(cache.file())) as other:
        other.execute("BEGIN EXCLUSIVE")
        cache.keep(entries([2]))
        assert cache.recall(list(entries([1]))) == {}
    assert cache.recall(list(entries([1, 2]))) == entries([1])
    (tmp_path / "file").touch()
    monkeypatch.setenv("DOCGEN_CACHE_DIR", str(tmp_path / "file" / "cache"))
    cache.keep(entries([1]))
    assert cache.recall(list(entries([1]))) == {}


def test_runs_at_once_lose_nothing():
    script = (
        "import sys; from docgen.ensemble.cache import *\n"
        "for n in range(int(sys.argv[1]), 300, 4):\n"
        "    keep({key_of(n): b'value %d' % n * 20}); assert recall([key_of(n)])"
    )
    runs = [subprocess.Popen([sys.executable, "-c", script, str(n)]) for n in range(4)]
    assert [run.wait() for run in runs] == [0] * 4
    assert cache.recall(list(entries(range(300)))) == entries(range(300))


def test_show_and_clear(docgen):
    assert docgen("cache", "show", "--format", "json").json["entries"] == 0
    assert docgen("cache", "clear", "--models").status == 0 and not any(cache_dir().iterdir())
    cache.keep(entries(range(3)))
    prepared = "models/tiny-0123456789abcdef/weights.bin", "models/.building-abcdefgh/model/a"
    mine = "trained/lamner/lamner.safetensors", "models/my-own/weights.bin"
    for name in (*prepared, *mine):
        (cache_dir() / name).parent.mkdir(parents=True)
        (cache_dir() / name).write_bytes(bytes(100_000))
    shown = docgen("cache", "show").out
    assert "3 results" in shown and "Prepared models: 0.2 MB" in shown and "by you: 0.1" in shown

    def left():
        return {
            f.relative_to(cache_dir()).as_posix() for f in cache_dir().rglob("*") if f.is_file()
        }

    docgen("cache", "clear")
    assert left() == {*prepared, *mine}
    docgen("cache", "clear", "--models")
    assert left() == set(mine)

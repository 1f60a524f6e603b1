"""Work on many files gives what one process gives, whatever happens to a worker."""

import os
import sys

import pytest

from docgen.workspace import parallel

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="forks")

PARENT = os.getpid()


@pytest.fixture(params=[100, 9999], ids=["streamed", "at once"])
def spread(request, monkeypatch):
    monkeypatch.setattr(parallel, "cores", lambda: 3)
    monkeypatch.setattr(parallel, "_MANY", request.param)
    return parallel.map_files


def test_results_keep_their_order_however_large(spread):
    found = list(spread(lambda n: str(n) * (n % 7 * 900), range(1500)))
    assert found == [str(n) * (n % 7 * 900) for n in range(1500)]


def test_what_a_lost_worker_held_is_done_again(spread):
    def work(number):
        return os._exit(1) if number % 400 == 399 and os.getpid() != PARENT else number

    assert list(spread(work, range(1500))) == list(range(1500))


def test_an_exception_reaches_the_caller(spread):
    with pytest.raises(ZeroDivisionError):
        list(spread(lambda number: 1 / (number - 700), range(1500)))

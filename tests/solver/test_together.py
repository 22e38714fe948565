import threading

import pytest

from towerweave.files.language import speaking, spoken
from towerweave.solver.search import Search


@pytest.mark.parametrize("workers", [1, 2, 5])
def test_results_keep_their_order_and_language(workers):
    with speaking("de"):
        found = Search(workers=workers).together([lambda n=n: (n, spoken()) for n in range(4)])
    assert found == [(n, "de") for n in range(4)]


def test_two_workers_work_at_once():
    meeting = threading.Barrier(2, timeout=30)
    assert sorted(Search(workers=2).together([meeting.wait] * 2)) == [0, 1]


def test_ctrl_c_stops_the_other_jobs():
    search = Search(workers=2)

    def endless():
        while True:
            search.checkpoint()

    def interrupted():
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        search.together([endless, interrupted])
    assert search.is_stopped()

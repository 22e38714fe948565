"""One search at a time, on a thread of its own."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable, Iterable
from queue import SimpleQueue

from towerweave.solver.search import Search, SearchStoppedError

News = Callable[[], None]  # what the main thread is to do about a finding
Job = Callable[[Search], Iterable[News]]

_PAUSE = 0.25  # lets a move be drawn, and a run of moves end, before a search competes for the interpreter


class Background:
    def __init__(self) -> None:
        self._search = Search()
        self._news: SimpleQueue[News | Exception] = SimpleQueue()
        self._threads: list[threading.Thread] = []

    def start(self, job: Job) -> None:
        """Cancels the job before, and drops whatever that one has found or still finds."""
        self.cancel()
        self._search = Search()
        thread = threading.Thread(target=_run, args=(job, self._search, self._news), daemon=True)
        self._threads = [*(each for each in self._threads if each.is_alive()), thread]
        thread.start()

    def cancel(self) -> None:
        self._search.cancel()
        self._news = SimpleQueue()

    def deliver(self) -> bool:
        """Acts on what has been found since the last call, and says whether there was anything."""
        has_news = not self._news.empty()
        while not self._news.empty():
            news = self._news.get()
            if isinstance(news, Exception):
                raise news
            news()
        return has_news

    def close(self) -> None:
        self.cancel()
        for thread in self._threads:
            thread.join()


def _run(job: Job, search: Search, outbox: SimpleQueue[News | Exception]) -> None:
    time.sleep(_PAUSE)
    try:
        search.checkpoint()
        for news in job(search):
            outbox.put(news)
    except SearchStoppedError:
        pass
    except Exception as error:  # raised again on the main thread
        outbox.put(error)

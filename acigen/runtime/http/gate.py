"""A semaphore that threads and event loops can share."""

from collections import deque
from concurrent.futures import Future
from threading import Lock

from ..effects import Flow, NoReply, Wait


class Gate:
    """Lets `places` flows in at a time, in the order in which they came."""

    def __init__(self, places: int) -> None:
        self._free = places
        self._waiting: deque[Future[None]] = deque()
        self._lock = Lock()

    def enter(self, deadline: float) -> Flow[None]:
        with self._lock:
            if self._free:
                self._free -= 1
                return
            turn: Future[None] = Future()
            self._waiting.append(turn)
        try:
            yield Wait(turn, deadline)
        except BaseException:
            if not turn.cancel():
                self.leave()
            raise
        if turn.cancel():
            raise NoReply("timeout", "it is busy with earlier calls", sent=False)

    def leave(self) -> None:
        with self._lock:
            while self._waiting:
                turn = self._waiting.popleft()
                if turn.set_running_or_notify_cancel():
                    turn.set_result(None)
                    return
            self._free += 1

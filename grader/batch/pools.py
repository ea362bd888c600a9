"""Where jobs run: on this machine's cores, or on a Dask cluster."""

import logging
import os
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import count
from typing import Any

from grader.batch.workers import WorkerLost, close_idle_workers, run_job, stop_workers
from grader.errors import KitError
from grader.messages import _

MAX_BYTES_IN_FLIGHT = 64 * 2**20
CONNECT_SECONDS = 10
WAIT_FOR_WORKER_SECONDS = 120
POLL_SECONDS = 1


@dataclass(frozen=True)
class Pool:
    submit: Callable[[bytes], Future[bytes]]
    width: int
    losses: tuple[type[Exception], ...] = (WorkerLost,)
    # Called while nothing finishes. It raises if nothing ever will.
    check: Callable[[], None] = lambda: None

    def run(self, jobs: Iterable[tuple[str, bytes]]) -> Iterator[tuple[str, bytes | Exception]]:
        """Results as they finish. Jobs are drawn only as fast as they are done."""
        running: dict[Future[bytes], tuple[str, int]] = {}

        def finished() -> Iterator[tuple[str, bytes | Exception]]:
            while not (done := wait(running, POLL_SECONDS, FIRST_COMPLETED).done):
                self.check()
            for future in done:
                name, _size = running.pop(future)
                try:
                    yield name, future.result()
                except self.losses as error:
                    yield name, error

        for name, work in jobs:
            running[self.submit(work)] = name, len(work)
            while (
                len(running) >= 2 * self.width
                or sum(size for _name, size in running.values()) > MAX_BYTES_IN_FLIGHT
            ):
                yield from finished()
        while running:
            yield from finished()


@contextmanager
def local_pool(kit: bytes, jobs: int | None) -> Iterator[Pool]:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    width = jobs or cores or 1
    threads = ThreadPoolExecutor(width)
    try:
        yield Pool(lambda work: threads.submit(run_job, kit, work), width)
    finally:
        threads.shutdown(wait=False, cancel_futures=True)
        stop_workers()
        threads.shutdown()
        stop_workers()  # One may have been starting.


@contextmanager
def cluster_pool(
    kit: bytes, jobs: int | None, address: str, say: Callable[[str], None]
) -> Iterator[Pool]:
    try:
        import distributed
    except ImportError:
        raise KitError(_("--scheduler needs Dask: install search-grader[cluster].")) from None
    logging.getLogger("distributed").setLevel(logging.CRITICAL)  # Its faults are reported below.
    connect: Any = distributed.Client
    try:
        client = connect(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise KitError(
            _("No Dask scheduler answers at {address}: {why}", address=address, why=error)
        ) from None

    def await_a_worker() -> None:
        if client.nthreads():
            return
        fields = {"address": address, "seconds": WAIT_FOR_WORKER_SECONDS}
        say(
            _(
                "The Dask scheduler at {address} has no workers. "
                "Waiting up to {seconds} seconds for one.",
                **fields,
            )
        )
        deadline = time.monotonic() + WAIT_FOR_WORKER_SECONDS
        while not client.nthreads():
            if time.monotonic() > deadline:
                raise KitError(
                    _(
                        "The Dask scheduler at {address} has no workers, and none came in "
                        "{seconds} seconds. What was graded is kept. "
                        "Start a worker, and the same command resumes.",
                        **fields,
                    )
                )
            time.sleep(POLL_SECONDS)
        say(_("A worker has joined. Grading goes on."))

    with client:
        executor = client.get_executor(pure=False)
        try:
            await_a_worker()
            # A task, unlike scattered data, is made again when the worker that held it is lost.
            shared_kit = client.submit(bytes, kit, pure=False)
            turns = count(0, -1)  # Among equals, Dask may take the newest job first.
            yield Pool(
                lambda work: executor.submit(run_job, shared_kit, work, priority=next(turns)),
                jobs or sum(client.nthreads().values()) or 1,
                (WorkerLost, distributed.KilledWorker),
                await_a_worker,
            )
            client.run(close_idle_workers, on_error="ignore")
        except KeyboardInterrupt:
            with suppress(Exception):  # The cluster may be gone too.
                executor.shutdown(wait=False)
                client.run(stop_workers, kit, on_error="ignore", callback_timeout=CONNECT_SECONDS)
            raise
        except KitError:
            raise
        except Exception as error:  # Dask reports a lost scheduler in many ways.
            raise KitError(
                _(
                    "The cluster failed: {why}\nSee that it is running, with search-grader on the "
                    "scheduler and the workers. The same command resumes.",
                    why=f"{type(error).__name__}: {error}",
                )
            ) from None

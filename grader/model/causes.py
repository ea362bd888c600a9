"""Why a call did not return. Each message goes on from a subject such as "Your bfs"."""

from grader.messages import Message

_FAULTS = [
    Message("cause.exception", "raised an exception"),
    Message("cause.unwritten", "is not written yet: it raises NotImplementedError"),
    Message("cause.exit", "called exit(); return a value instead"),
    Message("cause.interrupt", "raised KeyboardInterrupt"),
    Message("cause.input", "asked for input; everything it needs is in its arguments"),
    Message("cause.recursion", "recursed without end (RecursionError)"),
    Message(
        "cause.oversized", "returned or recorded far too much data, or a value that holds itself"
    ),
    Message("cause.borrowed", "had grader.problems work out the answer; write that part yourself"),
    Message("cause.died", "ended its process, as os._exit does"),
    Message("cause.crashed", "crashed Python, as a segmentation fault does"),
    Message("cause.garbled", "wrote over the grader's connection to it"),
    Message("cause.disk", "wrote far too many files, or far too much into them"),
    Message("cause.threads", "started hundreds of threads"),
    Message("cause.budget", "was stopped after over ten times as many steps as this case needs"),
    Message("cause.cpu", "ran out of CPU time, probably in a loop that never ends"),
    Message("cause.blocked", "called get() on an empty queue, which waits for ever; test .empty()"),
    Message("cause.wall", "ran out of time while waiting"),
    Message("cause.memory", "ran out of memory, probably filling a list in a loop that never ends"),
    Message("cause.skipped", "was not run on this case, because the submission's time was used up"),
    Message("cause.absent", "could not be run"),
]
CAUSES = {fault.id.removeprefix("cause."): fault for fault in _FAULTS}
_OUTCOMES = {
    **dict.fromkeys(["budget", "cpu", "blocked", "wall"], "timeout"),
    **dict.fromkeys(["skipped", "absent"], "not_run"),
    "memory": "memory",
}


def outcome_of(cause: str) -> str:
    """The score document's word for it."""
    return _OUTCOMES.get(cause, "error")

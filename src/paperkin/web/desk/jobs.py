"""Long work, done apart from the request that asked for it, so that a page shows its progress."""

import logging
import secrets
import threading
from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import dataclass, field
from typing import Any, Literal

from paperkin import NotFoundError, PaperkinError, UnfinishedError

JobKind = Literal["add", "sync", "preview", "draft", "duplicates"]

_WRITING = ("add", "sync", "preview")
_KEPT = 30
_CLOSING_SECONDS = 5

log = logging.getLogger(__name__)


@dataclass
class Job:
    kind: JobKind
    subject: str = ""
    id: str = field(default_factory=lambda: secrets.token_hex(8))
    progress: tuple[str, int, int | None] = ("", 0, None)
    result: Any = None
    error: str = ""
    is_stopped: bool = False
    ended: threading.Event = field(default_factory=threading.Event)

    @property
    def is_running(self) -> bool:
        return not self.ended.is_set()

    @property
    def writes(self) -> bool:
        return self.kind in _WRITING


class Jobs:
    """The latest jobs. Those that write take turns."""

    def __init__(self) -> None:
        self._jobs: dict[str, Job] = {}
        self._own = threading.local()
        self._turn = threading.Lock()

    def latest(self) -> list[Job]:
        return [*self._jobs.values()][::-1]

    def writer(self) -> Job | None:
        return next((job for job in self.latest()[::-1] if job.writes and job.is_running), None)

    def get(self, job_id: str) -> Job:
        if job := self._jobs.get(job_id):
            return job
        raise NotFoundError("This result is no longer kept.")

    def start(self, kind: JobKind, work: Callable[[], object], subject: str = "") -> Job:
        for old in self.latest()[_KEPT:]:
            if not old.is_running:
                self._jobs.pop(old.id, None)
        job = Job(kind, subject)
        self._jobs[job.id] = job
        threading.Thread(target=self._run, args=(job, work), daemon=True).start()
        return job

    def progress(self, stage: str, done: int, total: int | None) -> None:
        """The library's `Progress`. It is also where a job that was stopped ends, as by Ctrl+C."""
        if job := getattr(self._own, "job", None):
            job.progress = (stage, done, total)
            if job.is_stopped:
                raise KeyboardInterrupt

    def close(self) -> None:
        running = [job for job in self.latest() if job.is_running]
        for job in running:
            job.is_stopped = True
        for job in running:
            job.ended.wait(_CLOSING_SECONDS)

    def _run(self, job: Job, work: Callable[[], object]) -> None:
        self._own.job = job
        try:
            with self._turn if job.writes else nullcontext():
                self.progress("Starting", 0, None)
                job.result = work()
        except KeyboardInterrupt:
            pass
        except UnfinishedError as error:
            job.result, job.error = error.report, str(error)
        except (PaperkinError, OSError) as error:
            job.error = str(error)
        except Exception:
            log.exception("A job failed")
            job.error = "The server failed."
        finally:
            job.ended.set()

"""Failures of the service, as opposed to those of a document."""

from linemend.errors import InputError, LimitError, LinemendError, UsageError


class JobError(LinemendError):
    """A job cannot be accepted, found or finished."""


class StorageError(LinemendError):
    """The files cannot be written or read just now."""


class Fault(LinemendError):
    """A fault in linemend. `trace` says where it arose, without the exception's message, which could quote the text."""

    trace = ""


class Crash(InputError):
    """A job process has died."""


class Stopping(LinemendError):
    """The job processes were stopped on purpose."""


def stopping() -> Stopping:
    return Stopping("busy", "linemend is being stopped; try again when it is back.")


def worker_lost() -> JobError:
    return JobError(
        "worker_lost", "The worker stopped each time it tried this document; split it, or give the worker more memory."
    )


def never_started() -> JobError:
    return JobError("not_started", "No worker took this job in time; ask the administrator to start one.")


def past_deadline(seconds: float) -> JobError:
    return JobError("deadline", f"The document took more than {seconds:g} seconds; split it and repair each part.")


def internal_error(trace: str = "") -> Fault:
    fault = Fault("internal_error", "linemend met a fault of its own; please report it, with the traceback.")
    fault.trace = trace
    return fault


def out_of_memory() -> LimitError:
    return LimitError("out_of_memory", "The document needs more memory than linemend may use; split it.")


def crashed() -> Crash:
    return Crash(
        "crashed", "Reading the document crashed, as it is damaged or needs too much memory; save it anew, or split it."
    )


def cannot_listen(host: str, port: int) -> UsageError:
    return UsageError("cannot_listen", f"Port {port} of {host} is taken or not allowed; choose another with --port.")

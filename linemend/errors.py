"""Every failure that a user can act on. Each message is one sentence: the cause, then what to do."""


class LinemendError(Exception):
    """`code` is stable, for programs and translations; `exit_code` is what the command exits with."""

    exit_code = 1

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message


class UsageError(LinemendError):
    """An option, a model folder or a list of suggestions makes no sense."""

    exit_code = 2


class InputError(LinemendError):
    """The input is missing, empty, damaged, encrypted or of a kind that linemend does not read."""

    exit_code = 3


class LimitError(InputError):
    """The input is past a stated limit."""

    exit_code = 4


class OutputError(LinemendError):
    """The result cannot be saved where it was asked for."""

    exit_code = 5


class VerificationError(LinemendError):
    """The repaired document failed linemend's own check, and was thrown away."""

    exit_code = 6

    @classmethod
    def broke(cls, promise: str) -> VerificationError:
        return cls(
            "verification_failed",
            f"The repair was thrown away because it failed linemend's own check ({promise}); "
            "your file is unchanged, so please report this fault.",
        )

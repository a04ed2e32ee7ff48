"""What the library raises when it is given something that it cannot use."""


class HanoiError(ValueError):
    """Bad input. The message is one line that names the cause."""


class IllegalMove(HanoiError):
    """A move that breaks a rule. `fault` is a fixed code for that rule."""

    def __init__(self, message: str, fault: str) -> None:
        super().__init__(message, fault)
        self.fault = fault

    def __str__(self) -> str:
        return str(self.args[0])

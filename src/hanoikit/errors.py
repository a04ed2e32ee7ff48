"""What the library raises when it is given something that it cannot use."""


class HanoiError(ValueError):
    """Bad input. The message is one line that names the cause."""

    def __str__(self) -> str:
        return str(self.args[0])  # Further arguments are there so that a pickle keeps them.


class IllegalMove(HanoiError):
    """A move that breaks a rule. `fault` is a fixed code for that rule."""

    def __init__(self, message: str, fault: str) -> None:
        super().__init__(message, fault)
        self.fault = fault


class OutOfReach(HanoiError):
    """A search that had to give up. No solution has fewer moves than `lower_bound`."""

    def __init__(self, message: str, lower_bound: int) -> None:
        super().__init__(message, lower_bound)
        self.lower_bound = lower_bound

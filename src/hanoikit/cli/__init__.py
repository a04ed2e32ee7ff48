"""The `hanoi` command: finds the subcommand, and turns every failure into one line."""

import os
import re
import signal
import sys
from importlib import import_module

import click

from hanoikit.cli.console import is_closed_pipe, note, prepare_streams
from hanoikit.errors import HanoiError
from hanoikit.notation.names import MAX_DISKS

COMMANDS = ("solve", "count", "check", "test", "grade", "tasks", "trace", "play", "draw", "lab")
REFUSED, INTERRUPTED, CLOSED_PIPE = 2, 130, 141


class Commands(click.Group):
    """Imports only the command that is run, so that each starts fast."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        if cmd_name not in COMMANDS:
            raise click.UsageError(
                f"there is no command {cmd_name!r}; give a number of disks, "
                f"or one of {', '.join(COMMANDS)}"
            )
        command: click.Command = import_module(f"hanoikit.cli.{cmd_name}").command
        return command


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="hanoikit", message="hanoikit %(version)s")
def hanoi() -> None:
    """The Tower of Hanoi.

    \b
    Examples:
      hanoi 3                  solve the puzzle for three disks
      hanoi 5 --show each      watch the pegs, move by move
      hanoi count 64           how many moves 64 disks take
      hanoi trace 3            see the recursion at work
      hanoi play 4             play it yourself
      hanoi draw 4 -o x.html   make a lesson page
      hanoi lab -o lab.html    make a page on which to write your own solver
      hanoi check 3 mine.txt   check an answer
      hanoi test mine.py       test your own program
      hanoi solve --help       all that a command can do
    """


def main(arguments: list[str] | None = None) -> int:
    """Run the command line, and return its exit status."""
    prepare_streams()
    if sys.stdout is None:
        note("standard output is closed, so there is nowhere to write")
        return REFUSED
    # Unwind as after Ctrl-C, so that no half-written file stays and the terminal is restored.
    for name in "SIGTERM", "SIGHUP":
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) != signal.SIG_IGN:
            signal.signal(getattr(signal, name), lambda number, _: sys.exit(128 + number))
    try:
        status = _run(sys.argv[1:] if arguments is None else arguments)
        sys.stdout.flush()
    except (KeyboardInterrupt, click.Abort):
        return INTERRUPTED
    except OSError as error:
        _drop_unwritten_output()
        if is_closed_pipe(error):
            return CLOSED_PIPE
        note(f"{error.filename or 'cannot write the output'}: {error.strerror or error}")
        return REFUSED
    except click.ClickException as error:
        note(_usage_message(error))
        return REFUSED
    except HanoiError as error:
        note(str(error))
        return REFUSED
    return status


def _run(arguments: list[str]) -> int:
    if not arguments:
        arguments = ["--help"]
    elif arguments[0] not in ("-h", "--help", "--version") and not arguments[0].isalpha():
        arguments = ["solve", *arguments]
    try:
        # Not hanoi.main(), which has its own ideas about Ctrl-C and closed pipes.
        with hanoi.make_context("hanoi", arguments) as context:
            return hanoi.invoke(context) or 0
    except click.exceptions.Exit as exit:
        return exit.exit_code


def _usage_message(error: click.ClickException) -> str:
    if isinstance(error, click.NoSuchOption) and re.match(r"-[\d.]", error.option_name):
        return f"the number of disks cannot be negative; give one from 0 to {MAX_DISKS:,}"
    message = " ".join(error.format_message().split())
    if isinstance(error, click.UsageError) and error.ctx:
        message += f" (see {error.ctx.command_path} --help)"
    return message


def _drop_unwritten_output() -> None:
    """Python flushes standard output as it exits, and would fail again, noisily."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())

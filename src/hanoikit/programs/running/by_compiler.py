"""The host of a program in another language, which is built in a scratch folder.

Compilers speak only in text, so this is where their messages are turned into facts.
"""

import errno
import re
import signal
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from tempfile import mkdtemp

from hanoikit.programs.code.languages import Language, language_of
from hanoikit.programs.code.lines import Lines
from hanoikit.programs.code.outline import Outline
from hanoikit.programs.contract import Contract
from hanoikit.programs.running.by_command import CommandHost, CommandLine, run_command
from hanoikit.programs.running.launch import Scratch
from hanoikit.programs.running.program import UntracedProgram
from hanoikit.programs.running.recording import Cause, Stop
from hanoikit.reading.decoding import Decoded

BUILD_TIME, MAX_SIBLINGS = 60, 30  # Seconds, and files.
HEADERS = ".h", ".hpp"
OVERFLOW = re.compile("StackOverflow|Maximum call stack size")
# What its author may have: a library, a compiler that allows more, a browser, or more input.
LACKS = re.compile(
    r"No such file|file not found|package \S+\.\S+ does not|symbol: +\w+ [A-Z]\w*[a-z]|must return"
    r"|(?:document|window|alert|prompt|print|\$) is not defined|NoSuchElement|Headless"
    r"|preview feature|not supported in -source|variable IO$|Permission denied"
)
FIRST_ERROR = re.compile(  # Its file, its line, its message, and any symbol that javac misses.
    r"(?m)^(\S+?):(\d+)(?::\d+)?(?:: (?:fatal )?error: |\n(?:.*\n)*?SyntaxError: )(.*)"
    r"(?:\n.*\n.*\n +(symbol: .*))?"
)


class NotBuilt(Exception):
    """Has the compiler's first message, since later ones often only follow from that."""

    def __init__(self, said: str, is_past_a_limit: bool = False) -> None:
        if error := FIRST_ERROR.search(said):
            self.file, self.line = error[1], int(error[2])
            said = " ".join(filter(None, error.groups()[2:]))
        else:
            self.file, self.line = "", 0
            said = next(iter(re.findall("(?i)undefined.*", said)), said)
        self.message = " ".join(said.split())[:300]
        self.is_past_a_limit = is_past_a_limit
        self.is_a_lack = bool(LACKS.search(self.message))
        self.wants_a_class = self.message.startswith("class, interface")


class Build:
    """One file, with the files beside it that it names."""

    def __init__(
        self, path: Path, lines: Lines, language: Language, scratch: Scratch, contract: Contract
    ) -> None:
        self.lines, self.language, self._folder = lines, language, scratch.folder
        self._contract = contract
        self.outline = Outline(lines.text, language)
        self.file_name = self.outline.file_name(f"program{language.extensions.split()[0]}")
        self.main = self.outline.main
        self.garbled_sibling: str | None = None  # One with bytes that are not text.
        self._siblings: dict[str, str] = {}
        while more := self._siblings_of(path):
            self._siblings |= more
            self.outline = Outline("\n".join([lines.text, *self._siblings.values()]), language)
        length = len(lines.text.encode())
        self._fixed = [fixed for fixed in self.outline.fixed_sizes if fixed.offset < length]

    @property
    def own_size(self) -> int | None:
        """The one size that the file has written in. Each of our sizes takes its place."""
        sizes = {fixed.size for fixed in self._fixed}
        return sizes.pop() if len(sizes) == 1 else None

    def program(self) -> UntracedProgram:
        """Raises NotBuilt. So does running it, if it has to be built for each size and cannot."""
        built_for = self._built_for_each_size()

        def command_for(disks: int, scratch: Scratch) -> CommandLine:
            words, files = built_for(disks)
            return CommandLine([*words, str(disks)], files)

        host = CommandHost(
            command_for, self._stop, self._contract.is_trusted, self.language.start_time
        )
        return UntracedProgram(self.lines, host, self.outline)

    def refusal_of(self, text: str) -> NotBuilt | None:
        """What the compiler says against another text for this file."""
        try:
            self._built(text)
        except NotBuilt as refusal:
            return refusal
        return None

    def _siblings_of(self, path: Path) -> dict[str, str]:
        """Only files that it speaks of, since the others may be other people's."""
        found, mentioned = {}, self.outline.mentioned
        for other in sorted(path.parent.iterdir()):
            is_code = language_of(other) is self.language or other.suffix in HEADERS
            stem = re.sub(r"-\d+$| ?\(\d+\)$", "", other.stem)
            name = stem + other.suffix
            if is_code and stem in mentioned and other != path and name not in self._siblings:
                with other.open("rb") as file:
                    decoded = Decoded(file, self._contract.encoding)
                    found[name] = Lines.of("".join(decoded)).text
                self.garbled_sibling = name if decoded.bad_line else self.garbled_sibling
        return found if len(self._siblings) + len(found) <= MAX_SIBLINGS else {}

    def _built_for_each_size(self) -> Callable[[int], CommandLine]:
        """It is built once, unless its size has to be a constant."""
        if self.own_size:
            with suppress(NotBuilt):
                once = self._built(self.language.preamble + self._with_size(self.language.size))
                return lambda disks: once
        as_written = self._built(self.lines.text)
        if self.own_size:
            return lambda disks: self._built(self._with_size(str(disks)))
        return lambda disks: as_written

    def _with_size(self, size: str) -> str:
        code = self.lines.text.encode()
        for offset, own_size in reversed(self._fixed):
            code = code[:offset] + size.encode() + code[offset + len(str(own_size)) :]
        return code.decode()

    def _built(self, text: str) -> CommandLine:
        """The command that runs it."""
        scratch = Scratch(Path(mkdtemp(dir=self._folder)))
        folder, files = scratch.code, {self.file_name: text} | self._siblings
        folder.mkdir()
        for name, code in files.items():
            (folder / name).write_text(code, "utf-8")
        sources = [
            str(folder / name)
            for name in files
            if not name.endswith(HEADERS) and f'#include "{name}"' not in text
        ]
        places = {"out": folder, "main": self.main or Path(self.file_name).stem, "file": sources[0]}
        places["ours"] = Path(__file__).with_name("c")

        def filled_in(command: str) -> CommandLine:
            words = []
            for word in command.split():
                words += sources if word == "{files}" else [word.format_map(places)]
            return CommandLine(words, [folder])

        ended = run_command(
            filled_in(self.language.build), scratch, "", BUILD_TIME, self._contract.is_trusted
        )
        said = ended.errors
        if "No space left" in said:
            raise OSError(errno.ENOSPC, "no space is left on its disk")
        if ended.stop:
            raise NotBuilt("", is_past_a_limit=True)
        if ended.status and (self.main is not None or FIRST_ERROR.search(said)):
            raise NotBuilt(said)
        return filled_in(self.language.run)

    def _stop(self, status: int, errors: str) -> Stop:
        """Why it has died. That has a line only if the trace passes through the solver."""
        if OVERFLOW.search(errors):
            return Stop(Cause.DEPTH)
        errors = errors[:10_000]
        lines = [int(line) for line in re.findall(rf"{re.escape(self.file_name)}:(\d+)", errors)]
        line = lines[0] if set(lines) & set(self.outline.solver_lines) else 0
        if error := re.search(r"\w*(?:Error|Exception)\b.*", errors):
            message = error[0][:300]
            if LACKS.search(message):
                return Stop(Cause.LACK, message=message)
            return Stop(Cause.OTHER_ERROR, line, message=message)
        if status < 0:
            return Stop(Cause.SIGNAL, line, message=signal.strsignal(-status) or "", number=status)
        return Stop(Cause.STATUS, line, number=status)

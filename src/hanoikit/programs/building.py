"""A program in another language: built in a scratch folder, and run as a command."""

import errno
import re
import shutil
import signal
from contextlib import suppress
from functools import partial
from pathlib import Path
from tempfile import mkdtemp

from hanoikit.programs.asked import Asked
from hanoikit.programs.evidence import Doubt
from hanoikit.programs.examining import examine_output
from hanoikit.programs.hosts import Command, by_command, in_scratch
from hanoikit.programs.judge import Finding, untested
from hanoikit.programs.languages import Language, language_of
from hanoikit.programs.outline import Outline, line_of
from hanoikit.programs.processes import run_command
from hanoikit.programs.recording import Stop
from hanoikit.programs.source import Source
from hanoikit.programs.ways import Way
from hanoikit.reading.decoding import Decoded

BUILD_TIME, MAX_SIBLINGS = 60, 30  # Seconds, and files.
HEADERS = ".h", ".hpp"
OVERFLOW = re.compile("StackOverflow|Maximum call stack size")
# What its author may have: a library, a compiler that allows more, a browser, or more input.
LACKS = re.compile(
    r"No such file|file not found|package \S+\.\S+ does not|symbol: +\w+ [A-Z]\w*[a-z]|must return"
    r"|(?:document|window|alert|prompt|print|\$) is not defined|NoSuchElement|Headless"
    r"|preview feature|not supported in -source|variable IO$"
)
FIRST_ERROR = re.compile(  # Its file, its line, its message, and any symbol that javac misses.
    r"(?m)^(\S+?):(\d+)(?::\d+)?(?:: (?:fatal )?error: |\n(?:.*\n)*?SyntaxError: )(.*)"
    r"(?:\n.*\n.*\n +(symbol: .*))?"
)


class NotBuilt(Exception):
    """With the compiler's first message, since later ones often only follow from that."""

    def __init__(self, said: str) -> None:
        error = FIRST_ERROR.search(said)
        self.file, self.line = (error[1], int(error[2])) if error else ("", 0)
        words = (
            filter(None, error.groups()[2:])
            if error
            else re.findall("(?i)undefined.*", said)[:1] or [said]
        )
        super().__init__(" ".join(" ".join(words).split())[:300])


def examine_other(path: Path, source: Source, language: Language, asked: Asked) -> Finding:
    """Raises SyntaxError for a compile error."""
    if asked.function or asked.call:
        option = "function" if asked.function else "call"
        return untested(Doubt(f"The {option} that is asked for can be applied only to Python."))
    if not shutil.which(compiler := language.build.split()[0]):
        return untested(Doubt(f"There is no {compiler} here. Install {language.install}."))
    return in_scratch(lambda folder: _Program(path, source, language, folder).examined(asked))


class _Program:
    def __init__(self, path: Path, source: Source, language: Language, folder: Path) -> None:
        self.language, self.folder = language, folder
        self.text = source.text
        self.outline = own = Outline(self.text, language)
        self.name, self.main = own.file_name(f"program{language.extensions.split()[0]}"), own.main
        self.siblings: dict[str, str] = {}
        while more := self._siblings_of(path):
            self.siblings |= more
            self.outline = Outline("\n".join([self.text, *self.siblings.values()]), language)
        self.source = Source("", source.lines, {}, outline=self.outline)
        fixed = [it for it in self.outline.fixed if it[0] < len(self.text.encode())]
        self.fixed = fixed if len({number for _, number in fixed}) == 1 else []

    def _siblings_of(self, path: Path) -> dict[str, str]:
        """Only files that it speaks of, since the others may be other people's."""
        found, mentioned = {}, self.outline.mentioned
        for other in sorted(path.parent.iterdir()):
            is_code = language_of(other) is self.language or other.suffix in HEADERS
            stem = re.sub(r"-\d+$| ?\(\d+\)$", "", other.stem)
            name = stem + other.suffix
            if is_code and stem in mentioned and other != path and name not in self.siblings:
                with other.open("rb") as file:
                    found[name] = Source.of("".join(Decoded(file))).text
        return found if len(self.siblings) + len(found) <= MAX_SIBLINGS else {}

    def examined(self, asked: Asked) -> Finding:
        try:
            command = self._command()
        except NotBuilt as refusal:
            return self._of_refusal(refusal)
        if self.main is None:
            return untested(Doubt("It has no main, so nothing calls its functions."))
        way = Way("", number=self.fixed[0][1] if self.fixed else None)
        try:
            return examine_output(self.source, partial(by_command, command, self._stop), asked, way)
        except NotBuilt as refusal:  # For one size only, so by our change.
            return untested(Doubt(f"It cannot be built for another size: {refusal}"))

    def _command(self) -> Command:
        """It is built once, unless its size has to be a constant."""
        if self.fixed:
            with suppress(NotBuilt):
                once = self._built(self.language.preamble + self._with_size(self.language.size))
                return lambda disks: [*once, str(disks)]
        own = self._built(self.text)
        if self.fixed:
            return lambda disks: [*self._built(self._with_size(str(disks))), str(disks)]
        return lambda disks: [*own, str(disks)]

    def _with_size(self, size: str) -> str:
        code = self.text.encode()
        for place, number in reversed(self.fixed):
            code = code[:place] + size.encode() + code[place + len(str(number)) :]
        return code.decode()

    def _built(self, text: str) -> list[str]:
        """The command that runs it."""
        folder, files = Path(mkdtemp(dir=self.folder)), {self.name: text} | self.siblings
        for name, code in files.items():
            (folder / name).write_text(code, "utf-8")
        apart = (it for it in files if not it.endswith(HEADERS) and f'#include "{it}"' not in text)
        sources = [str(folder / name) for name in apart]
        places = {"out": folder, "main": self.main or Path(self.name).stem, "file": sources[0]}
        places["ours"] = Path(__file__).with_name("c")

        def words(command: str) -> list[str]:
            parts = (
                sources if it == "{files}" else [it.format_map(places)] for it in command.split()
            )
            return [word for part in parts for word in part]

        status, stop, _, errors = run_command(words(self.language.build), folder, "", BUILD_TIME)
        said = errors.decode(errors="replace").replace(sources[0].removesuffix(self.name), "")
        if "No space left" in said:
            raise OSError(errno.ENOSPC, "no space is left on its disk")
        if stop or (status and (self.main is not None or FIRST_ERROR.search(said))):
            raise NotBuilt("it takes too much time or memory" if stop else said)
        return words(self.language.run)

    def _stop(self, status: int, errors: str) -> Stop:
        """It has a line only if the trace of the crash passes through the solver."""
        if OVERFLOW.search(errors):
            return Stop("endless_recursion", message="its stack overflows")
        error = re.search(r"\w*(?:Error|Exception)\b.*", errors[:10_000])
        message = error[0][:300] if error else f"it ended with status {status}"
        if status < 0 and not error:
            message += f" ({signal.strsignal(-status)})"
        lines = [int(it) for it in re.findall(rf"{re.escape(self.name)}:(\d+)", errors[:10_000])]
        solver = self.outline.solver
        span = range(line_of(solver.node), solver.node.end_point[0] + 2) if solver else ()
        if LACKS.search(message):
            return Stop("crashed", 0, "", f"it needs what is not here: {message}")
        return Stop("crashed", lines[0] if any(it in span for it in lines) else 0, "", message)

    def _of_refusal(self, refusal: NotBuilt) -> Finding:
        if refusal.file != self.name or LACKS.search(str(refusal)):
            where = f"{refusal.file}: " if refusal.file not in ("", self.name) else ""
            return untested(Doubt(f"It cannot be built here: {where}{refusal}"))
        line, words = refusal.line, str(refusal)
        if words.startswith("class, interface") and self.main == "" and self.outline.is_well_formed:
            return untested(Doubt("Its main is in no class, which needs Java 25 or later."))
        if self.language.implied and not self._refusal_of(self.language.implied + self.text):
            return untested(Doubt(f"It lacks an #include that some compilers add: {words}"))
        if before := self._lacks_a_semicolon(line):
            line, words = before, f"{words}, on line {line}. That comes from the end of this line"
        raise SyntaxError(words, (self.name, line, 0, None))

    def _lacks_a_semicolon(self, line: int) -> int | None:
        """A compiler may notice that only on the next line. So try the line before with one."""
        lines = dict(self.source.lines)
        before = max((at for at in lines if at < line and lines[at].strip()), default=0)
        if not re.search(r"[\w)\]]\s*$", lines.get(before, "")):
            return None
        lines[before] += ";"
        refusal = self._refusal_of("\n".join(lines.values()))
        return before if not refusal or refusal.line > line else None

    def _refusal_of(self, text: str) -> NotBuilt | None:
        try:
            self._built(text)
        except NotBuilt as refusal:
            return refusal
        return None

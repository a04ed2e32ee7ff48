"""A program in a language of our table: it is built, and then examined as any untraced one."""

import shutil
from pathlib import Path

from hanoikit.programs.code.languages import Language
from hanoikit.programs.code.lines import Lines
from hanoikit.programs.contract import Contract
from hanoikit.programs.guessing.doubts import DOUBTS
from hanoikit.programs.guessing.outcomes import Unbuilt
from hanoikit.programs.guessing.untraced import examine_untraced
from hanoikit.programs.judging.finding import Fault, Finding, sentence, untested
from hanoikit.programs.judging.unreadable_code import compile_error
from hanoikit.programs.running.by_compiler import Build, NotBuilt
from hanoikit.programs.running.launch import Scratch
from hanoikit.programs.running.scratch import in_scratch


def examine_compiled(path: Path, lines: Lines, language: Language, stated: Contract) -> Finding:
    if stated.function or stated.call:
        return untested(
            sentence("function_needs_python" if stated.function else "call_needs_python")
        )
    if not shutil.which(language.compiler):
        return untested(sentence("no_compiler", compiler=language.compiler, what=language.install))

    def examine(scratch: Scratch) -> Finding:
        build = Build(path, lines, language, scratch, stated)
        finding = _examine_build(build, stated)
        if build.garbled_sibling and finding.verdict != "passed":
            why = sentence("sibling_is_not_unicode", file=build.garbled_sibling)
            return untested(why, Fault.CANNOT_OPEN, sentence("give_an_encoding"))
        return finding

    return in_scratch(examine)


def _examine_build(build: Build, stated: Contract) -> Finding:
    try:
        program = build.program()
    except NotBuilt as refusal:
        return DOUBTS.first_for(Unbuilt(build, refusal)) or compile_error(refusal, build)
    if build.main is None:
        return untested(sentence("has_no_main"))
    try:
        return examine_untraced(program, stated._replace(own_size=build.own_size))
    except NotBuilt as refusal:  # For one size only, so by our change.
        return untested(sentence("not_built_for_another_size", message=refusal.message))

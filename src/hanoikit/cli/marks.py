"""hanoi test --exercise"""

import json
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import BinaryIO

from hanoikit.classroom.archives import Entry
from hanoikit.classroom.exercise import Exercise
from hanoikit.classroom.marking import mark
from hanoikit.classroom.marks import Marks, for_gradescope, summary
from hanoikit.classroom.safety import refuse_the_unconfined
from hanoikit.classroom.submissions import Submission, students_in
from hanoikit.cli.batches import on_all_cores, write_lessons
from hanoikit.cli.console import note, tell
from hanoikit.cli.destination import destination, write_text
from hanoikit.cli.results import write_records
from hanoikit.errors import HanoiError
from hanoikit.output.tables import table
from hanoikit.output.workbook import write_workbook
from hanoikit.words import counted


def mark_class(
    folders: Sequence[list[Entry]],
    exercise: Exercise,
    format_name: str,
    output: str | None,
    feedback: str | None,
) -> int:
    entries = [entry for folder in folders for entry in folder]
    for entry in entries:
        entry.path.stat()  # A name that was mistyped is no student.
    if format_name == "gradescope":
        submissions = [Submission.of("submission", entries)]
    else:
        submissions = students_in(folders, exercise, note)[0]
    if not submissions:
        raise HanoiError("there is no submission in it")
    refuse_the_unconfined(submissions, exercise.parts)
    with destination(output, format_name) as file:
        marks = on_all_cores(partial(mark, exercise=exercise, note=note), submissions)
        _write(file, marks, exercise, format_name)
    if feedback is not None:
        names = (" ".join(dict.fromkeys(filter(None, [it.student, it.student_id]))) for it in marks)
        lessons = zip(names, map(Marks.lessons, marks), strict=True)
        write_lessons(lessons, Path(feedback), [output, *(entry.name for entry in entries)])
    if len(marks) > 1 and (output or format_name != "text"):
        tell(_summary(marks, exercise))
    return 0 if all(report for it in marks for _, report in it.results) else 1


def _write(file: BinaryIO, marks: list[Marks], exercise: Exercise, format_name: str) -> None:
    rows = [it.row() for it in marks]
    if format_name == "gradescope":
        write_text(file, [json.dumps(for_gradescope(marks[0]), indent=2), "\n"])
    elif format_name == "text" and len(marks) == 1:
        write_text(file, marks[0].lessons())
    elif format_name == "text":
        cells = [tuple(rows[0]), *(tuple(row.values()) for row in rows)]
        write_text(file, [table(cells), "\n", _summary(marks, exercise)])
    elif format_name == "xlsx":
        reports = [
            {"student": it.student, "student_id": it.student_id, "part": part.name, **vars(report)}
            for it in marks
            for part, report in it.results
        ]
        write_workbook(file, {"marks": ([*rows[0]], rows), "reports": ([*reports[0]], reports)})
    else:
        for row, it in zip(rows, marks, strict=True):
            if format_name == "jsonl":
                row["reports"] = {part.name: vars(report) for part, report in it.results}
        write_records(file, rows, format_name)


def _summary(marks: list[Marks], exercise: Exercise) -> str:
    waiting = sum(bool(it.row()["to_check"]) for it in marks)
    return (
        f"{counted(len(marks), 'student')}, {waiting:,} to check\n{table(summary(marks, exercise))}"
    )

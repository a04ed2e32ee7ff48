"""Back to the site: who is who in its sheet, their grades, and their feedback."""

import io
import re
from collections import Counter
from collections.abc import Sequence
from zipfile import ZipFile, ZipInfo

from hanoikit.classroom.archives import Note
from hanoikit.classroom.gradebook import Enrolled, Gradebook
from hanoikit.classroom.marks import Marks
from hanoikit.classroom.outputs import OUR_COMMENT
from hanoikit.classroom.sites import Site
from hanoikit.classroom.submissions import Submission
from hanoikit.errors import HanoiError
from hanoikit.notation.names import folded
from hanoikit.words import quoted

LETTERS_COMPARED = 40  # A longer name may have been shortened.
EXCUSED = "ex"  # Canvas's grade for a student who need not hand in.


def refuse_the_unmatched(submissions: Sequence[Submission], book: Gradebook) -> None:
    found = [student for one in submissions if (student := enrolled_as(one, book))]
    if not found:
        what = "id and name" if book.site is Site.MOODLE else "id"
        raise HanoiError(
            f"nobody in the download is in the gradebook under the same {what}; "
            "it may be a download of teams, an anonymous one, or another assignment's"
        )
    student, times = Counter(found).most_common(1)[0]
    if times > 1:
        raise HanoiError(f"{quoted(student.name)} has two hand-ins; leave one of them out")


def absent_from(submissions: Sequence[Submission], book: Gradebook) -> list[Submission]:
    """Those of the sheet who have handed in nothing."""
    ids = {submission.student_id for submission in submissions}
    absent = (student for student in book.students if student.student_id not in ids)
    return [Submission(student.name, student.student_id, []) for student in absent]


def flagged_if_unknown(marks: Marks, book: Gradebook, note: Note) -> Marks:
    """A student who is not in the sheet gets neither a grade nor feedback."""
    if enrolled_as(marks.submission, book):
        return marks
    names = [student.name for student in book.students if student.student_id == marks.student_id]
    why = f", whose id {marks.student_id} is that of {quoted(names[0])}" if names else ""
    remark = f"{quoted(marks.student)} is not in the gradebook{why}"
    note(remark)
    return marks._replace(remarks=(*marks.remarks, f"{remark}."))


def enrolled_as(submission: Submission, book: Gradebook) -> Enrolled | None:
    """In Moodle the name has to agree too, since a group's id may also be a participant's."""
    for student in book.students:
        if student.student_id == submission.student_id:
            anonymous = book.rows[student.row][0].rstrip("0123456789 ")  # "Participant".
            names = map(_letters_of, (student.name, anonymous, anonymous + student.student_id))
            is_the_same = book.site is Site.CANVAS or _letters_of(submission.student) in names
            return student if is_the_same else None
    return None


def _letters_of(name: str) -> str:
    """Moodle drops some signs from a file's name."""
    return re.sub(r"[\W_]", "", folded(name))[:LETTERS_COMPARED]


def grades_for(marks: Sequence[Marks], book: Gradebook, note: Note) -> bytes:
    """The sheet, with a grade for each student whose every part has its points."""
    grades = {}
    for student in marks:
        enrolled = enrolled_as(student.submission, book)
        if not enrolled or student.total is None or not student.is_complete:
            continue
        most = sum(part.points for part, _ in student.results)
        if book.rows[enrolled.row][book.column].strip().lower() == EXCUSED:
            note(f"{quoted(enrolled.name)} is excused in the gradebook, and stays so")
        elif book.site is Site.MOODLE and student.total > most + 1e-6:
            note(f"{quoted(enrolled.name)} gets no grade: Moodle takes none above its maximum")
        else:
            scale = enrolled.maximum / most if enrolled.maximum and most else 1
            grades[enrolled] = student.total * scale
    if grades and not any(student.maximum for student in grades):
        note("the gradebook has no row Points Possible, so the points are not scaled")
    return book.filled_with(grades)


def feedback_for(marks: Sequence[Marks], book: Gradebook) -> bytes:
    """A zip with each student's lessons, under the names that the site takes back."""
    buffer = io.BytesIO()
    with ZipFile(buffer, "w") as packed:
        packed.comment = OUR_COMMENT
        for student in marks:
            is_in_the_sheet = enrolled_as(student.submission, book)
            if is_in_the_sheet and (name := _name_of_feedback(student, book.site)):
                text = "".join(student.lessons()).encode(errors="replace")
                packed.writestr(ZipInfo(name), text)  # With no date, so that runs are alike.
    return buffer.getvalue()


def _name_of_feedback(student: Marks, site: Site) -> str | None:
    """Both sites split a name at its underscores. Canvas takes the first two numbers for ids."""
    submission, decision = student.submission, student.decision
    name = " ".join(re.findall(r"[^\W_]+", student.student))[:50]
    if site is Site.MOODLE and (submission.entries or decision.points or decision.comment):
        return f"{name or 'Student'}_{submission.student_id}_assignsubmission_file/feedback.txt"
    if site is Site.CANVAS and submission.attachment:
        letters = re.sub(r"[\d ]", "", name) or "student"
        return f"{letters}_{submission.student_id}_{submission.attachment}_feedback.txt"
    return None

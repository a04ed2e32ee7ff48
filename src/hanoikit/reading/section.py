"""What each piece in a section of the sheet is: moves, prose, stacks, or something in between."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, groupby, islice, pairwise

from hanoikit.puzzle import Puzzle
from hanoikit.reading.answer import Unreadable, Written
from hanoikit.reading.kinds import Kind, kind_without_moves, trouble_in
from hanoikit.reading.mentions import LABELLED, SAMPLE, Mention, find_mentions
from hanoikit.reading.namings import Naming, choose_naming
from hanoikit.reading.sheet import Sheet
from hanoikit.reading.stacks import stack_pieces, without_positions
from hanoikit.reading.style import Style, is_about_a_tower
from hanoikit.reading.tables import find_table
from hanoikit.reading.tokens import Tokenizer, Tokens

CODE = re.compile(r"\s*(?:def|return|yield|function|print\w*)[ (]|.*\.(?:append|extend|push)\(")
EXAMPLE = re.compile(r"\b(?:example|e\.g|means|represents|indicates|format)\b", re.I)
REMARK = re.compile(r"(?<=[\w.*\]]) *\([^()]*\)\W*$")
HEADING = re.compile(r"\s*(?:##.*|\*\*.*\*\*:?|.*:\**)\s*")


class Section:
    def __init__(
        self,
        sheet: Sheet,
        places: range,
        puzzle: Puzzle,
        namings: Sequence[Naming],
        tokenizer: Tokenizer,
    ) -> None:
        self.sheet, self.places, self.puzzle = sheet, places, puzzle
        self._counts = Counter(sheet.part(places))
        self._kinds: dict[int, Kind] = {}
        self.tokens = self._tokenize(tokenizer)
        self.moves: dict[int, tuple[Written, ...]] = dict.fromkeys(self._counts, ())

        open_pieces = {
            piece: self.tokens[piece] for piece in self._counts if piece not in self._kinds
        }
        self.mentions = find_mentions(open_pieces, self._counts, namings, puzzle.disks)
        self._set_aside_prose()
        self._set_aside_headings()
        self._set_aside_rows_that_are_stacks()
        pairs = Counter((mention.source, mention.target) for mention in self._sample())
        self.naming = choose_naming(puzzle, namings, pairs)
        self._set_aside_other_pegs()
        self._take_moves(Style(self._sample()))
        self._move_lines = sum(map(self._counts.__getitem__, self.mentions))

        letters = {
            piece: ord(self._kinds.get(piece) or self._other(piece)) for piece in self._counts
        }
        self.kinds = bytes(map(letters.__getitem__, sheet.part(places))).decode()

    def piece(self, index: int) -> int:
        return self.sheet.ids[self.places.start + index]

    def text(self, piece: int) -> str:
        return self.sheet.pieces[piece].text

    def tokens_at(self, index: int) -> Tokens:
        return self.tokens[self.piece(index)]

    def opens(self, move: Written) -> bool:
        """Whether a move takes its disk from where that is at the start."""
        disk, source, _ = move
        stack = self.puzzle.start[source] if source in self.puzzle.pegs else ()
        return bool(stack and disk in (None, stack[-1]))

    def moves_in(self, indexes: range) -> Iterator[Written]:
        pieces = self.sheet.part(self.places[indexes.start : indexes.stop])
        return chain.from_iterable(map(self.moves.__getitem__, pieces))

    def unreadable(self, index: int, fault: str, cause: str) -> Unreadable:
        return self.sheet.unreadable(self.places.start + index, fault, cause)

    def _tokenize(self, tokenizer: Tokenizer) -> dict[int, Tokens]:
        """Each piece's tokens, with table rows put into words and printed stacks left out."""
        texts = {
            piece: "" if self.sheet.pieces[piece].is_markup else self.sheet.pieces[piece].text
            for piece in self._counts
        }
        if found := find_table(texts):
            header, table = found
            texts = {piece: table.in_words(text) or text for piece, text in texts.items()}
            texts[header] = ""
        pegs = len(self.puzzle.pegs)
        plain = {
            piece: tokenizer.plain(text) for piece, text in texts.items() if len(text) < 60_000
        }
        self._kinds |= dict.fromkeys(stack_pieces(plain, pegs), Kind.STACKS)
        tokens = {}
        for piece, text in texts.items():
            tidied = tokenizer.tidied(text)
            tokens[piece] = without_positions(tidied, pegs)
            if tokens[piece] != tidied and not re.search(
                "[nprx].*[nprx]", tokens[piece].shape[:999]
            ):
                self._kinds[piece] = Kind.STACKS
            elif CODE.match(text[:200]):
                self._kinds[piece] = Kind.PROSE
        return tokens

    def _sample(self) -> list[Mention]:
        """The first mentions that are still in the running, in order."""
        mentions = map(self.mentions.__getitem__, self._with_mentions())
        return list(islice(chain.from_iterable(mentions), SAMPLE))

    def _with_mentions(self) -> Iterator[int]:
        return filter(self.mentions.__contains__, self.sheet.part(self.places))

    def _set_aside(self, piece: int, kind: Kind) -> None:
        self._kinds[piece] = kind
        del self.mentions[piece]

    def _set_aside_prose(self) -> None:
        for piece, mentions in list(self.mentions.items()):
            text = self.text(piece)[:1000]
            if is_about_a_tower(mentions[0], alone=len(mentions) == 1):
                self._set_aside(piece, Kind.TOWER)
            elif {"cannot", "not"}.intersection(mentions[0].before.words[-5:]):
                self._set_aside(piece, Kind.BLANK)
            elif len(mentions) < 3 and EXAMPLE.search(REMARK.sub("", text)):
                self._set_aside(piece, Kind.PROSE if self._counts[piece] > 2 else Kind.EXAMPLE)

    def _set_aside_headings(self) -> None:
        """A heading that names the move under it is not one more move."""
        pieces = list(islice(self._with_mentions(), SAMPLE))
        headings = {piece for piece in set(pieces) if HEADING.fullmatch(self.text(piece)[:300])}
        repeated = {
            piece
            for piece, below in pairwise(pieces)
            if piece in headings and below not in headings
            if self.mentions[piece][0][:2] == self.mentions[below][0][:2]
        }
        for piece in repeated:
            self._set_aside(piece, Kind.BLANK)

    def _set_aside_other_pegs(self) -> None:
        known = self.naming.pegs

        def is_ours(mention: Mention, text: str) -> bool:
            # One unknown peg makes a move illegal, not unreadable: 0 beside pegs 1, 2 and 3.
            ends = mention.source, mention.target
            looks = {(end.isdecimal(), len(end) == 1, end.upper() in text[-999:]) for end in ends}
            alike = len(looks) == 1
            return all(end in known for end in ends) or (
                alike and any(end in known for end in ends)
            )

        for piece, mentions in list(self.mentions.items()):
            if not any(is_ours(mention, self.text(piece)) for mention in mentions):
                is_row = mentions[0].way == "row"
                self._set_aside(piece, Kind.PROSE if is_row else Kind.FOREIGN)

    def _set_aside_rows_that_are_stacks(self) -> None:
        """Rows of numbers are a drawing if they come between sentences, or seldom have two pegs."""
        sample = self._sample()
        rows = [mention for mention in sample if mention.way == "row"]
        runs = groupby(mention.way == "row" for mention in sample)
        heights = [len(list(run)) for is_row, run in runs if is_row]
        sentences, disks = len(sample) - len(rows), self.puzzle.disks
        in_between = len(heights) >= max(2, sentences / 2) and sentences >= min(3, disks)
        is_drawn = in_between and max(heights) <= disks + 2
        same_peg = sum(mention.source == mention.target for mention in rows)
        if is_drawn or same_peg > max(2, len(rows) / 2):
            for piece, mentions in list(self.mentions.items()):
                if mentions[0].way == "row":
                    self._set_aside(piece, Kind.STACKS)

    def _take_moves(self, style: Style) -> None:
        for piece, mentions in self.mentions.items():
            if len(mentions) < 3 and not style.fits(mentions[0]):
                self._kinds[piece] = Kind.STRAY
                continue
            kind = Kind.INTRODUCED_MOVES if style.is_introduced(mentions[0]) else Kind.MOVES
            moves = []
            for index, mention in enumerate(mentions):
                trouble = trouble_in(mention.before, mention.way) if index else None
                if not trouble and mention.way == "row" and index and not style.fits(mention):
                    trouble = Kind.MOVES_THEN_BREAK
                if not trouble:
                    source, target = map(self.naming.peg, mention[:2])
                    moves.append((style.disk(mention), source, target))
                    if len(mentions) > 1 or mention.way == "row" or "~" not in style.endings:
                        trouble = trouble_in(
                            mention.after, mention.way if len(mentions) > 1 else ""
                        )
                if trouble:
                    kind = trouble
                    break
            self._kinds[piece], self.moves[piece] = kind, tuple(moves)
        self._refuse_two_readings(style)

    def _refuse_two_readings(self, style: Style) -> None:
        """Two kinds of line that take turns may be moves and calls, as well as two wordings."""

        def form(mention: Mention) -> object:
            column = next((column for column in mention.numbers if column in style.columns), None)
            if column is None or (column != LABELLED and len(style.columns[column]) == 1):
                return None  # The base case is often worded in a way of its own.
            return column if column != LABELLED else mention.way == "link"

        forms = [form(mention) for mention in self._sample() if style.fits(mention)]
        turns = [form for form, _ in groupby(form for form in forms if form is not None)]
        if len(turns) > 4:
            raise Unreadable(
                "two kinds of line take turns, and either could be the moves", "ambiguous"
            )

    def _other(self, piece: int) -> Kind:
        is_rare = self._counts[piece] <= max(1, self._move_lines / 3)
        return kind_without_moves(self.text(piece), self.tokens[piece], is_rare)

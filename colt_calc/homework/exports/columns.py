"""Which cells hold each question's answers."""

import re
from collections.abc import Sequence
from itertools import combinations

from colt_calc.errors import InputError, did_you_mean, listed, quoted
from colt_calc.homework.exports import words
from colt_calc.homework.exports.model import Wanted
from colt_calc.homework.exports.prompts import NAME_THE_COLUMN, asked_by, squeezed
from colt_calc.homework.exports.words import plain, role, says
from colt_calc.tables.model import Row


def _numbered(header: Sequence[str], pattern: str) -> dict[tuple[int, ...], int]:
    """Return the places of such columns, in the order of their numbers."""
    found: dict[tuple[int, ...], int] = {}
    for place, text in enumerate(header):
        if says(pattern, text):
            number = tuple(map(int, re.findall("[0-9]{1,9}", text)))
            if found.setdefault(number, place) != place:
                raise InputError(f"Two columns are headed like {quoted(text)}", "Rename one")
    return dict(sorted(found.items()))


class AnswerColumns:
    """A question's answers are in a column of its own, or beside a cell that holds its prompt."""

    def __init__(
        self, header: Sequence[str], rows: Sequence[Row], wanted: Sequence[Wanted]
    ) -> None:
        self._header, self._rows, self._wanted = header, rows, wanted
        self.matches: dict[str, str] = {}  # in words
        self._own: dict[str, int] = {}
        answers = _numbered(header, words.NUMBERED_ANSWER)
        questions = _numbered(header, words.NUMBERED_QUESTION)
        self._in_order = list((answers or questions).values())
        # The place of a question's text in each row, and that of its answer.
        self._pairs = [(questions[n], place) for n, place in answers.items() if n in questions]
        roles = [role(text) for text in header]
        self.has_row_per_question = "question" in roles and roles.count("answer") == 1
        if self.has_row_per_question:
            answer = roles.index("answer")
            self._pairs = [(at, answer) for at, kind in enumerate(roles) if kind == "question"]
        self._match_by_name()
        self._match_by_prompt()
        texts = {row.cells[place] for row in rows for place, _ in self._pairs}
        self._asked = {text: asked_by(text, self._wanted) for text in texts} if self._left() else {}
        for question in self._left():
            if question.id in self._asked.values():
                self.matches[question.id] = "the answer beside its prompt, in each row"
        if self._left():
            self._match_by_order()

    def _left(self) -> list[Wanted]:
        return [question for question in self._wanted if question.id not in self.matches]

    def _take(self, question: str, places: Sequence[int], rule: str) -> None:
        headers = listed(quoted(" ".join(self._header[place].split())) for place in places[:3])
        if len(places) > 1:
            raise InputError(f"The columns {headers} all fit {question}", NAME_THE_COLUMN)
        for place in places:
            if other := next((id for id, taken in self._own.items() if taken == place), None):
                raise InputError(f"{headers} fits both {other} and {question}", NAME_THE_COLUMN)
            self._own[question], self.matches[question] = place, f"{headers}, {rule}"

    def _match_by_name(self) -> None:
        for question in self._wanted:
            name = plain(question.column or question.id)
            # A bare number may head a score, and a word such as `name` may not be a question.
            if not question.column and (role(name) or re.fullmatch("[0-9.]+", name)):
                continue
            headers = list(enumerate(map(plain, self._header)))
            places = [place for place, text in headers if text == name]
            places = places or [place for place, text in headers if text.startswith(f"{name}:")]
            if question.column and not places:
                hint = did_you_mean(question.column, self._header) or "Correct its `column:`"
                raise InputError(f"The export has no column {quoted(question.column)}", hint)
            self._take(question.id, places, "by name")

    def _match_by_prompt(self) -> None:
        left = self._left()
        asked = {
            place: asked_by(text, left)
            for place, text in enumerate(self._header)
            if place not in self._own.values()
            and not (says(words.SIBLING, text) or role(text) or says("[0-9.]+", text))
        }
        for question in left:
            texts = {p: squeezed(self._header[p]) for p, id in asked.items() if id == question.id}
            # Columns of scores and feedback repeat the answers' header, with a word added.
            bare = [
                p for p, text in texts.items() if all(text in other for other in texts.values())
            ]
            self._take(question.id, bare or list(texts), "by its prompt")

    def _match_by_order(self) -> None:
        ids = [question.id for question in self._wanted]
        first = self._left()[0].id
        if len(self._in_order) != len(ids):
            count = len(self._in_order) or "no"
            raise InputError(
                f"No column is named {first} or holds its prompt, and the export has {count} "
                f"numbered answer columns where the assignment has {len(ids)} questions",
                NAME_THE_COLUMN,
            )
        places = dict(zip(ids, self._in_order, strict=True))
        found = [*self._own.items(), *(pair for row in self._rows for pair in self._beside(row))]
        if self._is_shuffled() or any(places[id] != place for id, place in found):
            raise InputError(
                f"No column is named {first} or holds its prompt, and the export's questions are "
                "not in the assignment's order",
                "Make its prompt the text that the export has, or name its column with `column:`",
            )
        for question in self._left():
            self._take(question.id, [places[question.id]], "by order")

    def _is_shuffled(self) -> bool:
        """Students' own numbers may vary down a column of questions. Their words may not."""
        columns = [
            {squeezed(row.cells[place]) for row in self._rows} - {"", "-"}
            for place, _ in self._pairs
        ]
        if any(len({re.sub("[0-9.,%]+", "", text) for text in texts}) > 1 for texts in columns):
            return True
        return any(a & b and len(a | b) > 1 for a, b in combinations(columns, 2))

    def _beside(self, row: Row) -> list[tuple[str, int]]:
        found = ((self._asked.get(row.cells[text]), answer) for text, answer in self._pairs)
        return list(dict.fromkeys((id, answer) for id, answer in found if id))

    def answers(self, row: Row) -> list[tuple[str, str]]:
        beside = [(id, place) for id, place in self._beside(row) if id not in self._own]
        return [(id, row.cells[place]) for id, place in [*self._own.items(), *beside]]

    def unknown_question(self, row: Row) -> str | None:
        """Return the text of a question in this row that is none of the assignment's."""
        known = {*self._own.values(), *(place for _, place in self._beside(row))}
        texts = (row.cells[text] for text, answer in self._pairs if answer not in known)
        return next((text for text in texts if not says(words.BLANK, text)), None)

"""Which cells hold each question's answers."""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import combinations

from colt_calc.errors import InputError, did_you_mean, listed, quoted
from colt_calc.homework.exports import words
from colt_calc.homework.exports.prompts import NAME_THE_COLUMN, asked_by, squeezed, values_in
from colt_calc.homework.exports.records import Wanted
from colt_calc.homework.exports.words import plain, role, says
from colt_calc.tables.sheet import Row

# Canvas puts the values of a formula question before the answer, and escapes any other comma.
_VARIABLE = r"([A-Za-z]\w*)=>(-?[0-9.]+(?:e[-+]?[0-9]+)?)(?:,|$)"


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
        self._own: dict[str, list[int]] = {}  # several, if each version has a column
        answers = _numbered(header, words.NUMBERED_ANSWER)
        questions = _numbered(header, words.NUMBERED_QUESTION)
        self._in_order = list((answers or questions).values())
        # The place of a question's text in each row, and that of its answer.
        self._pairs = [(questions[n], place) for n, place in answers.items() if n in questions]
        roles = [role(text) for text in header]
        self.has_row_per_question = "question" in roles and roles.count("answer") == 1
        self._roles = {kind: place for place, kind in enumerate(roles)}
        if self.has_row_per_question:
            answer = roles.index("answer")
            self._pairs = [(at, answer) for at, kind in enumerate(roles) if kind == "question"]
        self._questions = {question.id: question for question in wanted}
        self._values = cache(lambda id, text: values_in(text, self._questions[id]))
        self._has_variables = cache(self._starts_with_variables)
        self._match_by_name()
        self._match_by_prompt()
        texts = {row.cells[place] for row in rows for place, _ in self._pairs}
        self._asked = {text: asked_by(text, self._wanted) for text in texts} if self._left() else {}
        for question in self._left():
            if question.id in self._asked.values():
                self.matches[question.id] = "the answer beside its prompt, in each row"
        if len(self._in_order) != len(wanted):
            for question in self._left():
                if question.by_hand:
                    self.matches[question.id] = "no column, so it is marked by hand for everyone"
                    self._wanted = [other for other in self._wanted if other is not question]
        if self._left():
            self._match_by_order()

    def _left(self) -> list[Wanted]:
        return [question for question in self._wanted if question.id not in self.matches]

    def _take(self, question: str, places: Sequence[int], rule: str) -> None:
        headers = listed(quoted(" ".join(self._header[place].split())) for place in places[:3])
        versions = [self._version(question, place) for place in places]
        if len(places) > 1 and (not all(versions) or len(set(versions)) < len(places)):
            raise InputError(f"The columns {headers} all fit {question}", NAME_THE_COLUMN)
        if other := next((id for id, taken in self._own.items() if {*taken} & {*places}), None):
            raise InputError(f"{headers} fits both {other} and {question}", NAME_THE_COLUMN)
        if places:
            shown = f"{len(places)} versions" if places[1:] else headers
            self._own[question], self.matches[question] = list(places), f"{shown}, {rule}"

    def _version(self, id: str, place: int) -> tuple[str, ...]:
        """Return the drawn values that a header shows, if it shows them all."""
        values, drawn = self._values(id, self._header[place]), self._questions[id].drawn
        return tuple(values[name] for name in drawn) if drawn.keys() <= values.keys() else ()

    def _taken(self) -> set[int]:
        return {place for places in self._own.values() for place in places}

    def _match_by_name(self) -> None:
        for question in self._wanted:
            name = plain(question.column or question.id)
            # A bare number may head a score, and a word such as `name` may not be a question.
            if not question.column and (role(name) or re.fullmatch("[0-9.]+", name)):
                continue
            headers = list(enumerate(map(plain, self._header)))
            # Beside `Q1 Answer`, a plain `Q1` holds a score, and `Question 1` the question.
            answer = rf"{re.escape(name)}[ :_-]*{words.ANSWER_WORD}"
            twins = dict(self._pairs) if not self.has_row_per_question else {}
            places = [
                place for place, text in headers if says(answer, text) and not question.column
            ]
            places = places or [
                place if question.column else twins.get(place, place)
                for place, text in headers
                if text == name
            ]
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
            if place not in self._taken()
            and not (says(words.SIBLING, text) or role(text) or says("[0-9.]+", text))
        }
        for question in left:
            texts = {p: squeezed(self._header[p]) for p, id in asked.items() if id == question.id}
            # Columns of scores and feedback repeat the answers' header, with a word added.
            bare = [
                place
                for place, text in texts.items()
                if not any(other in text and other != text for other in texts.values())
            ]
            self._take(question.id, bare, "by its prompt")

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
        found = [
            *((id, at) for id, own in self._own.items() for at in own),
            *(pair for row in self._rows for pair in self._beside(row)),
        ]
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

    def answers(self, row: Row) -> list[tuple[str, str, Mapping[str, str]]]:
        """Return each question that a row was asked, its answer, and the values that it shows."""
        own = [(id, self._drawn(id, places, row)) for id, places in self._own.items()]
        beside = [(id, place) for id, place in self._beside(row) if id not in self._own]
        return [
            (id, "", {}) if at is None else self._answer(id, at, row) for id, at in own + beside
        ]

    def _drawn(self, id: str, places: Sequence[int], row: Row) -> int | None:
        """Return the column of the version that a student had. If it is blank, its score tells."""
        if len(places) == 1:
            return places[0]
        scored = [
            p
            for p in places
            if says("[0-9.]+", "".join(self._header[p + 1 : p + 2])) and row.cells[p + 1]
        ]
        answered = [place for place in places if row.cells[place]]
        if len(answered) > 1:
            raise InputError(
                f"Line {row.line} answers {len(answered)} versions of {id}",
                "Delete those that should not count",
            )
        return next(iter(answered or (scored if len(scored) == 1 else [])), None)

    def _answer(self, id: str, place: int, row: Row) -> tuple[str, str, Mapping[str, str]]:
        values: dict[str, str] = {}
        for text in (
            self._header[place],
            *(row.cells[at] for at, to in self._pairs if to == place),
        ):
            values |= self._values(id, text)
        roles, cell = self._roles, row.cells[place]
        is_written = "type" in roles and plain(row.cells[roles["type"]]) in ("wr", "la")
        if self.has_row_per_question and "typed" in roles and not is_written:
            cell = row.cells[roles["typed"]]
        elif self._has_variables(place):
            while found := re.match(_VARIABLE, cell):
                if found[1] in {*self._questions[id].values, *self._questions[id].drawn}:
                    values[found[1]] = found[2].removesuffix(".0")
                cell = cell[found.end() :]
            cell = cell.replace("\\,", ",")
        return id, cell, values

    def _starts_with_variables(self, place: int) -> bool:
        cells = [row.cells[place] for row in self._rows if row.cells[place]]
        is_canvas = re.match("[0-9]+: ", self._header[place])
        return bool(is_canvas) and all(re.match(_VARIABLE, cell) for cell in cells)

    def unknown_question(self, row: Row) -> str | None:
        """Return the text of a question in this row that is none of the assignment's."""
        known = {*self._taken(), *(place for _, place in self._beside(row))}
        texts = (row.cells[text] for text, answer in self._pairs if answer not in known)
        return next((text for text in texts if not says(words.BLANK, text)), None)

"""The words by which exports head their columns and mark their rows, in several languages."""

import html
import re
import unicodedata
from functools import lru_cache
from typing import Literal, TypeAlias

Role: TypeAlias = Literal[
    "email", "login", "sis", "canvas", "id", "name", "first", "last", "section", "attempt", "end",
    "start", "time", "status", "question", "answer", "typed", "type",
]  # fmt: skip
IDS: tuple[Role, ...] = ("email", "login", "sis", "canvas", "id")
NAMES: tuple[Role, ...] = ("name", "first", "last")

# Headers, with everything but their letters taken out.
_ROLES: dict[Role, str] = {
    "email": "(student|your)?email(address|adresse?)?|adresse(de)?(courriel|email)"
    "|(direcciónde)?correo(electrónico)?|indirizzoemail|endereçodeemail",
    "login": "username|(sis)?login(id)?|netid|userid|anmeldename|(be)?nutzername"
    "|nomdutilisateur|nombredeusuario|gebruikersnaam",
    "sis": "sis(user)?id|sid|student(id|number|no)|idnumber|idnummer|orgdefinedid|matrikelnummer",
    "id": "id",
    "name": "(full|student|your)?name|student",
    "first": "firstname|givenname|vorname|prénom|nombre|nome|voornaam",
    "last": "lastname|surname|familyname|nachname|nom(defamille)?|apellidos?|cognome|achternaam",
    "section": "section(name)?s?",
    "attempt": "attempt(number|no)?|versuch|tentative|intento|tentativo|poging",
    "end": "completed(on)?|completiontime|submitted(at|on)?|timestamp|submission(time|date)|date"
    "|attemptend|beendet|terminé|finalizado|completato|voltooid|zeitstempel|horodateur"
    "|marcatemporal|fertigstellungszeit|heuredefin",
    "start": "started(on)?|starttime|attemptstart|begonnen(am)?|commencé(le)?|comenzado(el)?"
    "|iniziato|gestart(op)?|startzeit|heurededébut",
    "time": "time",  # as often a duration as a date
    "status": "status|state|état|statut|estado|stato",
    "question": "(question|q)(text|id|title)?|frage|pregunta",
    "answer": "(student)?(answer|response)|antwort|réponse|respuesta",
    "typed": "answermatch",  # Brightspace, for all but written responses
    "type": "qtype",
}
ANSWER_WORD = "(?:response|answer|antwort|réponse|respuesta|resposta|risposta|antwoord)"
_QUESTION_WORD = r"(?:question|problem|q\.?|frage|pregunta|questão|domanda|vraag)"
_NUMBER = r" ?#?[0-9]+(?:\.[0-9]+)*"

NUMBERED_ANSWER = f"{ANSWER_WORD}{_NUMBER}|{_QUESTION_WORD}{_NUMBER}[ :-]*{ANSWER_WORD}"
NUMBERED_QUESTION = f"{_QUESTION_WORD}{_NUMBER}"
# A column about a question that does not hold its answers.
SIBLING = (
    r"(points|feedback|punkte|puntos|commentaires|comentarios) - .*"
    r"|.*\[(score|feedback|punktzahl|puntuación|comentarios|commentaires)\]"
)
BLANK = r"|[-–—]|[<(\[](unanswered|no answer|none given)[>)\]]"
NOBODY = "|-|anonymous|anonym|anonyme|anónimo"
SUMMARY = (
    "(overall|group) average|points possible|manual posting|muted|gesamtdurchschnitt"
    "|moyenne globale|promedio general"
)
SUMMARY_OR_NAME = "average|mean|totals?"
UNFINISHED = (
    "in progress|never submitted|overdue|abandoned|in bearbeitung|nie abgegeben|en cours"
    "|jamais remis|en curso|nunca presentó"
)
ABSENT = "missing|-|not submitted|not yet started"


def shown(text: str) -> str:
    """Return HTML as the text that it shows. A power stays one."""
    text = re.sub("<sup>|(?<![⁰¹²³⁴-⁹⁻])(?=[⁰¹²³⁴-⁹⁻])", "^", text)
    text = html.unescape(re.sub(r"</?[a-zA-Z][a-zA-Z0-9]*(?: [\w-]+=[^<>]*)? ?/?>", " ", text))
    return " ".join(unicodedata.normalize("NFKC", text).split())


@lru_cache(maxsize=4096)
def plain(text: str) -> str:
    return shown(text).casefold()


def says(pattern: str, text: str) -> bool:
    return re.fullmatch(pattern, " ".join(html.unescape(text).casefold().split())) is not None


def role(header: str) -> Role | None:
    letters = re.sub(r"[\W_]", "", plain(header))
    return next((name for name, words in _ROLES.items() if re.fullmatch(words, letters)), None)

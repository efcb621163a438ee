"""A particle follows the last sound of a number as it is read: 60이, 0.62는, 1/2은."""

import re
from contextlib import suppress

from factcheck.read.literals import WHOLES, Literal, parse_literals
from factcheck.read.number_words import sino_word

_RIEUL = 8  # among the final consonants of a syllable
_BOUNDARY = "(?![가-힣])"
#: Each particle after a consonant and after a vowel, and what may follow it.
_PAIRS = (
    ("은", "는", ""),
    ("이", "가", ""),
    ("을", "를", ""),
    ("과", "와", "(?:는|의|도|만)?"),
    ("으로", "로", "(?:서|써|부터)?(?:는|도|만|의)?"),
)
#: Endings of 이다 that may lose their 이 after a vowel, and only there.
_BARE_COPULA = re.compile(
    "(?:다|라|라고|라는|라면|라서|라도|나|며|고|니|니까|니까요|므로|지만|야|랑|든|죠|네요"
    f"|잖아|잖아요){_BOUNDARY}"
)
_ANY_START = re.compile("[은는이가을를과와으로다라나며고니므지야랑든죠네잖예였]")
_CONTRACTED = {"예요": "이에요", "였": "이었"}


def misfit(printed: str, after: str) -> tuple[str, str] | None:
    """The particle that starts `after` and the right one, if they differ."""
    if not _ANY_START.match(after):
        return None
    final = None
    with suppress(ValueError):  # a `plain` marker may hold any text
        final = _final_consonant(parse_literals(printed)[-1])
    if final is None:
        return None
    for closed, open_, more in _PAIRS:
        if match := re.match(f"({closed}|{open_}){more}{_BOUNDARY}", after):
            as_vowel = not final or (final == _RIEUL and open_ == "로")
            right = open_ if as_vowel else closed
            return None if match[1] == right else (match[1], right)
    if final and (match := _BARE_COPULA.match(after)):
        return match[0], "이" + match[0]
    wrong = next(filter(after.startswith, _CONTRACTED), None) if final else None
    return (wrong, _CONTRACTED[wrong]) if wrong else None


def _final_consonant(literal: Literal) -> int | None:
    """0 for a vowel; None where readers differ, as on 2.5e-3."""
    body = literal.body
    if "가" <= body[-1] <= "힣":
        syllable = body[-1]
    elif literal.form == "percent":
        syllable = "트"
    elif literal.form in ("power", "scientific"):
        if "e" in body.lower().replace(r"\times", ""):
            return None
        syllable = "곱"
    elif literal.form in ("fraction", "glyph"):  # the numerator is read last
        parts = WHOLES.findall(body) or [str(abs(literal.value.numerator))]
        syllable = _last_syllable(parts[-1 if "분의" in body else 0])
    else:
        syllable = _last_syllable(re.split("[만억조천백십] ?", body)[-1])
    return (ord(syllable) - ord("가")) % 28


def _last_syllable(digits: str) -> str:
    if "." in digits:
        return sino_word(int(digits[-1]))
    digits = re.sub("[^0-9]", "", digits)
    # From 10¹⁶ on, every unit is at least 경, which ends as 영 does.
    return sino_word(int(digits[-16:]))[-1]

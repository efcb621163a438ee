"""Korean number words: the native ones (열두) and the Sino-Korean ones (십이)."""

import re

_ONES = ("", "한", "두", "세", "네", "다섯", "여섯", "일곱", "여덟", "아홉")
_NOUNS = ("", "하나", "둘", "셋", "넷", *_ONES[5:])
_TENS = ("", "열", "스물", "서른", "마흔", "쉰", "예순", "일흔", "여든", "아흔")
_DIGITS = "영일이삼사오육칠팔구"
SMALL_UNITS = {"천": 1000, "백": 100, "십": 10}
MYRIADS = {"조": 10**12, "억": 10**8, "만": 10**4}


def native_word(number: int, before_counter: bool = True) -> str:
    """From 1 to 99: 스무 and 열두 before a counter, 스물 and 열둘 alone."""
    if number == 20 and before_counter:
        return "스무"
    return _TENS[number // 10] + (_ONES if before_counter else _NOUNS)[number % 10]


def sino_word(number: int) -> str:
    """From 0 to just under 10¹⁶, without the 일 that is left unsaid (백, 만)."""
    for name, unit in (MYRIADS | SMALL_UNITS).items():
        count, rest = divmod(number, unit)
        if count:
            head = "" if count == 1 and unit <= MYRIADS["만"] else sino_word(count)
            return head + name + (sino_word(rest) if rest else "")
    return _DIGITS[number]


NATIVE_VALUES = {
    native_word(number, form): number
    for number in range(1, 100)
    for form in (False, True)
} | {"석": 3, "넉": 4}

_ONE = "|".join(dict.fromkeys(_NOUNS[1:] + _ONES[1:]))
NATIVE = rf"(?:(?:{'|'.join(_TENS[1:])})(?: ?(?:{_ONE}))?|스무|석|넉|{_ONE})"
SINO = f"[{_DIGITS}십백천만억조]+"


def word_value(word: str) -> int:
    """The number that a word names. Raises ValueError for one such as 삼삼."""
    word = word.replace(" ", "")
    if word in NATIVE_VALUES:
        return NATIVE_VALUES[word]
    total = group = digit = 0
    for syllable in word:
        if syllable in MYRIADS:
            total += (group + digit or 1) * MYRIADS[syllable]
            group = digit = 0
        elif syllable in SMALL_UNITS:
            group, digit = group + (digit or 1) * SMALL_UNITS[syllable], 0
        else:
            digit = _DIGITS.index(syllable)
    value = total + group + digit
    if sino_word(value) != re.sub("^일(?=[십백천만])", "", word):
        raise ValueError(f"`{word}` is not a number word")
    return value

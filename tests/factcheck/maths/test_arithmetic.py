"""Equations of numbers alone."""

import pytest

from factcheck.maths import false_arithmetic, is_arithmetic, is_equation


@pytest.mark.parametrize(
    ("true", "false"),
    [
        ("3^2 + 4^2 = 5^2", "5^2 + 3^2 = 8^2"),
        (r"1{,}068 = 12 \times 25 + 768", r"1{,}069 = 12 \times 25 + 768"),
        ("(1,068 − 768) ÷ 12 = 25", "(1,068 − 768) ÷ 12 = 24"),
        (r"8 \div 2 = 4", r"7 \div 2 = 4"),
        (r"12/64 = 19\%", r"12/64 = 18\%"),
        ("1/8 = 12.5%", "1/8 = 12.6%"),
        (r"\ln 10 \approx 2.303", r"\ln 10 \approx 2.302"),
        ("0.333 = 1/3", "0.330 = 1/3"),
        (r"111^2 \approx 12{,}000", r"111^2 \approx 13{,}000"),
        (r"2^{10} \approx 10^3", r"2^{11} \approx 10^3"),
        (r"2^{-20} = 9.5 \times 10^{-7}", r"2^{-20} = 9.6 \times 10^{-7}"),
        ("2^{100} + 1 > 2^{100}", "2^{100} + 1 = 2^{100}"),
        (r"\sin \pi = 0", r"e^{-20} = 0"),
        (r"\arccos 0.62 = 51.7^\circ", r"\arccos 0.62 = 51.6^\circ"),
        (
            r"9 \cdot 512^4 = 6{,}185\text{억 개}",
            r"9 \cdot 512^4 = 6{,}184\text{억 개}",
        ),
        (r"\sum_{k=1}^{4} k = 10", r"\sum_{k=1}^{4} k = 11"),
        (r"1 + 1 = 2, \quad 2 + 2 = 4", r"1 + 1 = 2, \quad 2 + 2 = 5"),
        ("(1, 2) + (3, 400) = (4, 402)", "(1, 2) + (3, 400) = (4, 401)"),
        ("0/1 = 0", "1/0 = 0"),
    ],
)
def test_arithmetic_is_evaluated(true, false):
    assert is_arithmetic(true)
    assert is_arithmetic(false)
    assert false_arithmetic(true) is None
    assert false_arithmetic(false)


@pytest.mark.parametrize(
    "tex", [r"\alpha_c = 1", "1 + 1", r"1 = \oint", "", "f(2) = 4"]
)
def test_other_maths_is_not_arithmetic(tex):
    assert not is_arithmetic(tex)
    assert false_arithmetic(tex) is None


def test_numeric_steps_beside_a_symbol_are_evaluated():
    assert false_arithmetic("n = 2 + 2 = 5") == "`2 + 2 = 5` is false: `2 + 2` is 4"


def test_an_endless_sum_is_refused():
    assert "too slow" in false_arithmetic(r"\sum_{k=1}^{10^{12}} k = 1")


def test_only_a_relation_makes_an_equation():
    for tex in ("a = b", r"a \approx \oint", "a ≈ b", r"\hue{x}{a = b}", "x_{i} = {"):
        assert is_equation(tex)
    for tex in (r"\sum_{k=0}^{n} k", r"a \le b", r"x_{\hue{a}{i = 1}}", r"\approxeq"):
        assert not is_equation(tex)

import math

import pytest
from scipy.special import betaln

from netcount.peaks import log_peak_integral, ring_integral
from netcount.plane import directions, solution_arc


@pytest.mark.parametrize("width", [0.25, 0.5, 4])
def test_the_whole_ring_gives_pi_at_any_width(width):
    assert ring_integral(width) == pytest.approx(math.pi, rel=0.01)


@pytest.mark.parametrize("angles", [[20], [20, 88.4], [20, 88.4, 146], [0, 120, 240]])
def test_the_share_of_the_ring_is_the_share_of_the_circle(angles):
    share = ring_integral(0.5, directions(angles)) / ring_integral(0.5)
    assert share == pytest.approx(solution_arc(angles).share, abs=0.001)


@pytest.mark.parametrize("n", [1, 10, 1000, 10**6])
def test_peaks_give_the_gamma_and_beta_functions(n):
    gamma = log_peak_integral(lambda x: math.log(x) - x, n, 1, (0, math.inf))
    assert gamma == pytest.approx(math.lgamma(n + 1) - (n + 1) * math.log(n), abs=1e-6)
    beta = log_peak_integral(lambda x: math.log(x * (1 - x)), n, 0.5, (0, 1))
    assert beta == pytest.approx(betaln(n + 1, n + 1), abs=1e-6)


def test_a_top_at_the_edge():
    log_area = log_peak_integral(lambda x: -x, 1000, 0, (0, math.inf))
    assert log_area == pytest.approx(-math.log(1000))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: ring_integral(0), "width must be in"),
        (lambda: ring_integral(1, [[1, 2, 3]]), "two columns"),
        (lambda: log_peak_integral(abs, 0, 0, (0, 1)), "n must be positive"),
        (lambda: log_peak_integral(abs, 1, 2, (0, 1)), "top must lie within"),
    ],
)
def test_bad_arguments_are_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()

import numpy as np
import pytest
from scipy.linalg import null_space

from netcount import cover_count
from netcount.plane import directions, splittable_colourings
from netcount.regions import region_table, regions, regions_cut


def test_the_recursion_gives_covers_count():
    for (p, n), count in region_table(70, 40).items():
        assert count == (cover_count(p, n) if n else 0)


def test_regions_in_the_plane_are_the_colourings_that_a_ruler_splits():
    angles = [33, 36, 140, 290]
    assert regions(directions(angles)) == splittable_colourings(angles)


@pytest.mark.parametrize(("p", "n"), [(3, 2), (3, 3), (5, 3), (5, 4)])
def test_the_regions_cut_are_those_of_the_inputs_projected_on_the_new_wall(p, n):
    new, *x = np.random.default_rng(0).standard_normal((p + 1, n))
    cut = regions_cut(x, new)
    assert cut == regions(x @ null_space([new]))
    assert len(cut) == cover_count(p, n - 1)


def test_a_repeated_input_cuts_nothing():
    assert regions_cut([[1, 0], [0, 1]], [2, 0]) == set()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: regions(np.ones((17, 2))), "16 rows at most"),
        (lambda: regions_cut([[1, 0]], [1]), "new has 1 numbers"),
        (lambda: region_table(0, 1), "most_p must be at least 1"),
    ],
)
def test_bad_arguments_are_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()

from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from netcount import is_separable
from netcount.plane import (
    arc_shares,
    colourings_in_steps,
    directions,
    ruler_colouring,
    shares_of_all_labels,
    solution_arc,
    splittable_colourings,
)

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=40)
# A coarse grid, so that equal and opposite directions are common.
layouts = st.lists(st.sampled_from(range(-350, 720, 30)), min_size=1, max_size=5)


def test_the_arc_of_three_examples():
    arcs = [solution_arc([20, 88.4, 146][:p]) for p in (1, 2, 3)]
    assert [arc.share for arc in arcs] == pytest.approx([0.5, 0.31, 0.15])
    assert [arc.start for arc in arcs] == pytest.approx([290, 358.4, 56])


@seeded
@given(layouts)
def test_the_arc_holds_exactly_the_weights_that_work(angles):
    tried = np.arange(0.5, 360)
    works = (directions(tried) @ directions(angles).T > 0).all(axis=1)
    arc = solution_arc(angles)
    assert (works == ((tried - arc.start) % 360 < arc.width)).all()


@seeded
@given(layouts)
def test_rulers_find_the_same_colourings_as_the_solver(marbles):
    x = directions(marbles)
    colourings = product([1, -1], repeat=len(marbles))
    assert splittable_colourings(marbles) == {
        y for y in colourings if is_separable(x, y)
    }


@pytest.mark.parametrize("p", [1, 3, 4, 6, 25])
def test_random_marbles_give_two_p_colourings(p):
    marbles = np.random.default_rng(0).uniform(0, 360, p)
    assert len(splittable_colourings(marbles)) == 2 * p


def test_opposite_marbles_cost_two_colourings_despite_rounding():
    assert len(splittable_colourings([0.1, 0.1 + 180, 50, 100])) == 6
    assert solution_arc([76.1, 76.1 + 180]).share == 0


def test_steps_miss_a_narrow_gap():
    marbles = [33, 36, 140, 290]
    missed = splittable_colourings(marbles) - colourings_in_steps(marbles, 10)
    assert missed == {(-1, 1, 1, -1), (1, -1, -1, 1)}
    assert ruler_colouring(marbles, 34.5) == (-1, 1, 1, -1)
    assert ruler_colouring(marbles, 213) is None


def test_the_ruler_must_turn():
    with pytest.raises(ValueError, match="step must be at least"):
        colourings_in_steps([10], 0)


@seeded
@given(layouts)
def test_many_arcs_at_once_are_the_single_ones(angles):
    assert arc_shares([angles]).tolist() == [solution_arc(angles).share]


def test_the_labellings_share_out_the_circle():
    shares = shares_of_all_labels([10, 50, 175, 300])
    assert (shares.sum(), np.count_nonzero(shares)) == pytest.approx((1, 8))

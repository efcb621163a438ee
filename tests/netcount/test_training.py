"""The training loop, on XOR and on problems whose answers are known."""

from dataclasses import replace

import numpy as np
import pytest

from netcount import xor
from netcount.layers import Dense
from netcount.network import Examples, Network, logistic_loss, squared_error
from netcount.training import Recipe, learning_curves, train


def test_adams_first_step_moves_every_parameter_by_the_rate():
    network = Network(Dense(np.zeros((2, 1)), np.zeros(1)))
    recipe = Recipe(logistic_loss, rate=0.1, batch=1, epochs=1)
    losses = train(
        network, Examples([[100, -0.01]], [1]), recipe, np.random.default_rng(0)
    )
    moved = np.concatenate([array.ravel() for array in network.arrays])
    np.testing.assert_allclose(moved, [0.1, -0.1, 0.1], rtol=1e-5)
    assert losses == pytest.approx([np.log(2)])


def test_a_linear_network_reaches_the_least_squares_solution():
    rng = np.random.default_rng(0)
    examples = Examples(rng.normal(size=(30, 3)), rng.integers(2, size=30))
    network = Network(Dense.random(3, 2, rng))
    train(network, examples, Recipe(squared_error, 0.05, 30, 500, decay=1), rng)
    design = np.column_stack([examples.inputs, np.ones(30)])
    best = np.linalg.lstsq(design, 2 * np.eye(2)[examples.labels] - 1)[0]
    np.testing.assert_allclose(np.vstack(network.arrays), best, atol=1e-6)


def test_learning_curves_start_before_training_and_keep_the_two_sets_apart():
    """Adam's first step moves w and b by the rate, so s goes from 0 to 0.2."""
    network, rng = (
        Network(Dense(np.zeros((1, 1)), np.zeros(1))),
        np.random.default_rng(0),
    )
    yes, no = Examples([[1]], [1]), Examples([[1]], [-1])
    curves = learning_curves(network, yes, no, Recipe(logistic_loss, 0.1, 1, 1), rng)
    np.testing.assert_allclose(curves, np.log1p(np.exp([[0, -0.2], [0, 0.2]])))


def test_each_epoch_shows_every_example_once_in_a_new_order():
    seen, ends = [], []

    def recording(outputs, labels):
        seen.extend(labels)
        return float(labels.mean()), np.zeros_like(outputs)

    rng = np.random.default_rng(0)
    network, examples = Network(Dense.random(1, 1, rng)), Examples([[0]] * 7, range(7))
    recipe = Recipe(recording, rate=1, batch=3, epochs=2)
    losses = train(network, examples, recipe, rng, lambda: ends.append(len(seen)))
    assert sorted(seen[:7]) == sorted(seen[7:]) == list(range(7))
    assert seen[:7] != seen[7:]
    assert ends == [7, 14]
    assert losses == pytest.approx([3, 3])


@pytest.mark.parametrize(
    ("decay", "rates"), [(0, [4, 4, 4, 4]), (0.5, [4, 4, 4, 2]), (1, [4, 3, 2, 1])]
)
def test_the_rate_falls_over_the_last_share_of_the_steps(decay, rates):
    recipe = replace(xor.RECIPE, rate=4, decay=decay)
    assert [recipe.rate_at(step / 4) for step in range(4)] == rates


@pytest.mark.parametrize(
    ("name", "value"),
    [("rate", 0), ("rate", np.nan), ("batch", 0), ("epochs", 2.5), ("decay", 2)],
)
def test_a_bad_recipe_is_named(name, value):
    with pytest.raises(ValueError, match=name):
        replace(xor.RECIPE, **{name: value})


def test_the_hand_made_network_gives_the_xor_labels_exactly():
    outputs = xor.by_hand().outputs(xor.EXAMPLES.inputs)[:, 0]
    assert outputs.tolist() == (-xor.EXAMPLES.inputs.prod(axis=1)).tolist()
    assert outputs.tolist() == xor.EXAMPLES.labels.tolist()


def test_xor_cannot_be_learned_without_a_hidden_layer():
    rng = np.random.default_rng(0)
    losses = train(xor.without_hidden_layer(rng), xor.EXAMPLES, xor.RECIPE, rng)
    assert losses.min() == pytest.approx(np.log(2))


def test_two_hidden_units_often_get_stuck_and_eight_seldom_do():
    def solves(units, seed):
        rng = np.random.default_rng(seed)
        network = xor.with_hidden_layer(units, rng)
        train(network, xor.EXAMPLES, xor.RECIPE, rng)
        return network.error(xor.EXAMPLES) == 0

    assert sum(solves(2, seed) for seed in range(10)) <= 5
    assert sum(solves(8, seed) for seed in range(10)) >= 8

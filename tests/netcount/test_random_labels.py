import numpy as np
import pytest
from scipy.stats import chisquare

from netcount import zipcode
from netcount.digits import Digits
from netcount.network import Examples
from netcount.random_labels import fit, relabelled


@pytest.fixture(scope="module")
def digits():
    """Ten patterns under noise: the label is easy to read from the image."""
    rng, labels = np.random.default_rng(0), np.arange(1000) % 10
    patterns = rng.choice([-0.5, 0.5], (10, 16, 16))
    train, test = patterns[labels] + rng.uniform(-0.5, 0.5, (2, 1000, 16, 16))
    return Digits(Examples(train, labels), Examples(test, labels))


def test_drawn_labels_are_even_and_say_nothing_of_the_true_ones(digits):
    drawn = relabelled(digits, np.random.default_rng(0))
    for new, old in (drawn.train, digits.train), (drawn.test, digits.test):
        assert np.array_equal(new.inputs, old.inputs)
        pairs = np.bincount(10 * old.labels + new.labels, minlength=100)
        assert chisquare(pairs).pvalue > 1e-4


def test_the_labs_settings_give_the_labs_result(digits):
    few = Digits(
        Examples(digits.train.inputs[:12], digits.train.labels[:12]), digits.test
    )
    lab, recipe = zipcode.run(zipcode.dense, few, seed=0), zipcode.RECIPE
    rng = np.random.default_rng(0)
    ours = fit(zipcode.dense, digits, 12, recipe.epochs, recipe.rate, rng)
    assert (ours.train_error, ours.test_error) == (lab.train_error, lab.test_error)


def test_drawn_labels_are_memorised_and_predict_nothing(digits):
    rng = np.random.default_rng(0)
    drawn = fit(zipcode.dense, relabelled(digits, rng), 30, 150, 0.003, rng)
    assert len(drawn.losses) == 150
    assert drawn.train_error == 0
    assert abs(drawn.test_error - 0.9) < 4 * np.sqrt(0.9 * 0.1 / len(digits.test))


def test_more_digits_than_there_are_is_refused(digits):
    with pytest.raises(ValueError, match="p is 1001, but there are 1000"):
        fit(zipcode.dense, digits, 1001, 1, 0.01, np.random.default_rng(0))

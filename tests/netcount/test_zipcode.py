"""The 1989 network and its rival: their sizes, and their errors on packaged digits."""

from dataclasses import replace

import numpy as np
import pytest

from netcount import counts, digits, zipcode
from netcount.network import Examples


@pytest.fixture(scope="module")
def data():
    return digits.packaged()


def test_the_arrays_hold_as_many_numbers_as_the_formulas_count():
    rng = np.random.default_rng(0)
    network, rival = zipcode.convolutional(rng), zipcode.dense(rng)
    sizes = counts.zip_code_network().values()
    for layer, size in zip(network.weighted_layers, sizes, strict=True):
        weights, bias = layer.arrays
        assert (weights.size, bias.size) == (size.weights, size.biases)
    assert network.parameters == 9_760
    assert rival.parameters == counts.dense_network([256, 40, 10]).parameters == 10_690


def test_h2_reads_every_map_of_h1_equally_often():
    h2 = zipcode.convolutional(np.random.default_rng(0)).weighted_layers[1]
    assert [len(set(read)) for read in h2.sources] == [8] * 12
    assert np.bincount(h2.sources.ravel()).tolist() == [8] * 12


@pytest.mark.parametrize("build", [zipcode.convolutional, zipcode.dense])
def test_training_moves_every_counted_parameter(build, data):
    few = Examples(data.train.inputs[:32], data.train.labels[:32])
    before = build(np.random.default_rng(3)).arrays
    after = zipcode.run(build, digits.Digits(few, few), seed=3).network.arrays
    assert all((old != new).all() for old, new in zip(before, after, strict=True))


def test_the_packaged_digits_are_split_and_scaled(data):
    assert data.train.inputs.shape == (4_000, 16, 16)
    images = np.concatenate([data.train.inputs, data.test.inputs])
    labels = np.concatenate([data.train.labels, data.test.labels])
    assert (images.min(), images.max()) == pytest.approx((-1, 1))
    assert np.bincount(labels).tolist() == [500] * 10
    assert np.bincount(data.test.labels).min() > 70
    assert len({image.tobytes() for image in images}) == 5_000


# Means and standard deviations of the test error over seeds.
@pytest.mark.parametrize(
    ("build", "mean", "sd"),
    [(zipcode.convolutional, 0.050, 0.004), (zipcode.dense, 0.074, 0.002)],
)
def test_errors_on_the_packaged_digits(data, build, mean, sd):
    result = zipcode.run(build, data)
    assert result.test_error == pytest.approx(mean, abs=4 * sd)
    assert result.test_error == result.network.error(data.test)
    assert result.train_error < result.test_error / 2
    assert len(result.train_errors) == 23


@pytest.mark.parametrize("build", [zipcode.convolutional, zipcode.dense])
@pytest.mark.parametrize("shape", [(8, 8), (28, 28), (9, 6)])
def test_images_of_another_size_are_learnt_in_other_epochs(build, shape):
    pair = Examples([np.ones(shape), -np.ones(shape)], [3, 7])
    recipe = replace(zipcode.RECIPE, rate=0.01)
    result = zipcode.run(build, digits.Digits(pair, pair), epochs=40, recipe=recipe)
    assert len(result.test_errors) == 40
    assert result.test_error == 0

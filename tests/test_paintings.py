"""The painter that teaches the network, and the reader on paintings that the network never saw."""

from collections import Counter
from itertools import count, islice

import numpy as np
import pytest
from PIL import Image
from scipy import ndimage

from astarcli.read.picture import network
from training import camera
from training.grading import grade, true_route
from training.painter import DOOR, WALL, paint


def solvable(first, number):
    paintings = (paint(seed, 320, whole=True) for seed in count(first))
    return islice(((each, route) for each in paintings if (route := true_route(each)) is not None), number)


def test_a_seed_gives_one_painting_whose_classes_fit_it():
    for seed in range(40):
        painting, again = paint(seed), paint(seed)
        assert painting.image.tobytes() == again.image.tobytes()
        assert painting.classes.shape == painting.image.size[::-1]
        assert painting.classes.max() <= DOOR


@pytest.mark.parametrize("first", [0, 1000])
def test_paintings_are_solved_or_refused_and_hardly_ever_wrong(first):
    grades = Counter(grade(painting.image, route, painting.pitch) for painting, route in solvable(first, 20))
    assert grades["right"] >= 6  # many are too spoiled for a person to read
    assert grades["wrong"] <= 1


@pytest.mark.parametrize("way", Image.Transpose)
def test_a_painting_that_is_turned_rescaled_and_compressed_keeps_its_answer(way):
    for painting, route in solvable(2000 + 100 * way, 3):
        if grade(painting.image, route, painting.pitch) == "right":
            width, height = painting.image.size
            order = Image.fromarray(np.arange(width * height, dtype=np.int32).reshape(height, width)).transpose(way)
            moved = np.divmod(np.argsort(order, axis=None)[route[:, 1] * width + route[:, 0]], order.width)
            image = painting.image.transpose(way).resize((2 * order.width, 2 * order.height))
            assert grade(camera.compressed(image, 80), 2 * np.column_stack(moved[::-1]), 2 * painting.pitch) != "wrong"


@pytest.mark.parametrize(("name", "stride", "dilation"), [("down.1.1", 1, 1), ("down.2.0", 2, 1), ("deep.1", 1, 3)])
def test_a_layer_is_the_convolution_that_its_weights_describe(name, stride, dilation, monkeypatch):
    monkeypatch.setattr(network, "STRIP", 3000)  # several strips
    with np.load(network.__file__.replace(".py", ".npz")) as stored:
        weights, bias = (stored[f"{name}.{part}"].astype(np.float32) for part in ("weight", "bias"))
    x = np.random.default_rng(0).random((weights.shape[1], 22, 18), np.float32)
    kernels = np.zeros((*weights.shape[:2], 2 * dilation + 1, 2 * dilation + 1), np.float32)
    kernels[:, :, ::dilation, ::dilation] = weights
    sums = [sum(map(lambda plane, taps: ndimage.correlate(plane, taps, mode="constant"), x, row)) for row in kernels]
    right = np.maximum(np.array(sums) + bias[:, None, None], 0)[:, ::stride, ::stride]
    with network.ThreadPoolExecutor(2) as pool:
        found = network._convolve(x.transpose(1, 0, 2), name, pool, stride, dilation)
    assert np.allclose(found.transpose(1, 0, 2), right, atol=1e-4)


def test_the_network_sees_the_painters_walls():
    paintings = [paint(seed) for seed in range(12)]
    seen = [network.predict(np.asarray(each.image))[:5].argmax(axis=0) == WALL for each in paintings]
    assert (
        np.median([(walls == (each.classes == WALL)).mean() for walls, each in zip(seen, paintings, strict=True)]) > 0.9
    )

"""The picture network, a small U-Net, in NumPy. training/network.py defines the same layers and makes the weights.

Feature maps are indexed [y, channel, x], so that three rows of one are a matrix with no copying.
"""

import os
import threading
from concurrent.futures import Executor, ThreadPoolExecutor
from functools import cache
from importlib.resources import files

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from threadpoolctl import ThreadpoolController

Floats = NDArray[np.float32]

LEVELS = 6
COARSEST = 1 << (LEVELS - 1)  # pixels a cell, at the last level
PADDING = 8  # pixels round the picture, at least
STRIP = 1 << 17  # values worked on at a time, so that they stay in the cache
THREADS = min(os.cpu_count() or 1, 4)

_blas_settings = threading.Lock()


def predict(colors: NDArray[np.uint8]) -> Floats:
    """From H×W×3 colors to 6×H×W: the log-odds of floor, wall, margin, mark and door, and the log of pitch / 16."""
    height, width = colors.shape[:2]
    rows, columns = (side + 2 * PADDING + -(side + 2 * PADDING) % COARSEST for side in (height, width))
    top, left = (rows - height) // 2, (columns - width) // 2
    pixels, window = np.zeros((rows, 4, columns), np.float32), np.s_[top : top + height, :, left : left + width]
    pixels[window][:, :3] = colors.transpose(0, 2, 1) / np.float32(127.5) - 1
    pixels[window][:, 3] = 1
    # BLAS's own threads gain nothing on such small products, and on a busy machine they are thirty times slower.
    with _blas_settings, _blas().limit(limits=1), ThreadPoolExecutor(THREADS) as pool:
        return _forward(pixels, pool)[window].transpose(1, 0, 2)


def _forward(pixels: Floats, pool: Executor) -> Floats:
    x, skips = pixels, []
    for level in range(LEVELS):
        x = _convolve(x, f"down.{level}.0", pool, stride=2 if level else 1)
        skips.append(x := _convolve(x, f"down.{level}.1", pool))
    for index, dilation in enumerate((2, 3)):
        x = x + _convolve(x, f"deep.{index}", pool, dilation=dilation)
    seen = pixels[COARSEST // 2 :: COARSEST, 3:, COARSEST // 2 :: COARSEST]
    x = x + _mix((x * seen).sum(axis=(0, 2), keepdims=True) / (seen.sum() + 1), "context")
    skips.pop()
    for level in reversed(range(LEVELS - 1)):
        coarse, x = _mix(x, f"narrow.{level}").repeat(2, axis=2), skips.pop()
        x[::2] += coarse
        x[1::2] += coarse
        for index in range(2 if level else 1):
            x = _convolve(x, f"up.{level}.{index}", pool)
    return _mix(x, "head")


def _mix(x: Floats, name: str) -> Floats:
    """A 1×1 convolution."""
    weights, bias = _layers()[name]
    mixed = weights @ x
    mixed += bias[:, None]
    return mixed


def _convolve(x: Floats, name: str, pool: Executor, stride: int = 1, dilation: int = 1) -> Floats:
    """A 3×3 convolution and a ReLU. One product gives the sums over the left, middle and right column of taps."""
    weights, bias = _layers()[name]
    height, channels, width = x.shape
    out = np.empty((height // stride, len(bias), width // stride), np.float32)
    span, rows = width + 2 * dilation, STRIP // (len(bias) * width) + 1
    biases = bias.repeat(span)

    def convolve_strip(top: int) -> None:
        strip, first = out[top : top + rows], top * stride - dilation
        padded = np.zeros(((len(strip) - 1) * stride + 2 * dilation + 1, channels, span), np.float32)
        source = x[max(first, 0) : first + len(padded)]
        padded[max(-first, 0) :, :, dilation:-dilation][: len(source)] = source
        triples = sliding_window_view(padded, 2 * dilation + 1, 0)[::stride, :, :, ::dilation].transpose(0, 3, 1, 2)
        taps = (weights @ triples.reshape(len(strip), -1, span)).reshape(len(strip), 3, -1)
        sums = taps[:, 0] + biases
        sums[:, :-dilation] += taps[:, 1, dilation:]
        sums[:, : -2 * dilation] += taps[:, 2, 2 * dilation :]
        np.maximum(sums.reshape(len(strip), -1, span)[:, :, :width:stride], 0, out=strip)

    list(pool.map(convolve_strip, range(0, len(out), rows)))
    return out


@cache
def _blas() -> ThreadpoolController:
    return ThreadpoolController().select(user_api="blas")


@cache
def _layers() -> dict[str, tuple[Floats, Floats]]:
    """Each layer's weights as a matrix from (row of taps, input) to (column of taps, output), and its bias."""
    with files(__package__).joinpath("network.npz").open("rb") as file, np.load(file) as stored:
        layers = {}
        for name in (key.removesuffix(".bias") for key in stored if key.endswith(".bias")):
            weights, bias = (stored[f"{name}.{part}"].astype(np.float32) for part in ("weight", "bias"))
            layers[name] = weights.transpose(3, 0, 2, 1).reshape(weights.shape[3] * len(bias), -1), bias
        return layers

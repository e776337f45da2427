"""The picture network in PyTorch: a U-Net of 0.6 million weights. `astarcli` runs the same layers in NumPy."""

from itertools import pairwise

from torch import Tensor, nn
from torch.nn import functional

WIDTHS = (16, 24, 40, 56, 72, 80)
OUTPUTS = 6  # five classes, and the logarithm of the pitch over 16


def layer(before: int, after: int, stride: int = 1, dilation: int = 1) -> nn.Conv2d:
    convolution = nn.Conv2d(before, after, 3, stride, dilation, dilation)
    nn.init.kaiming_normal_(convolution.weight)
    return convolution


class Network(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.down = nn.ModuleList(
            nn.ModuleList([layer(before, after, 2 if level else 1), layer(after, after)])
            for level, (before, after) in enumerate(pairwise((4, *WIDTHS)))
        )
        self.deep = nn.ModuleList(layer(WIDTHS[-1], WIDTHS[-1], dilation=dilation) for dilation in (2, 3))
        self.context = nn.Conv2d(WIDTHS[-1], WIDTHS[-1], 1)
        self.narrow = nn.ModuleList(nn.Conv2d(wide, narrow, 1) for narrow, wide in pairwise(WIDTHS))
        self.up = nn.ModuleList(
            nn.ModuleList(layer(width, width) for _ in range(2 if level else 1))
            for level, width in enumerate(WIDTHS[:-1])
        )
        self.head = nn.Conv2d(WIDTHS[0], OUTPUTS, 1)

    def forward(self, pixels: Tensor) -> Tensor:
        """`pixels` holds red, green and blue from -1 to 1, then 1. It is all 0 in the padding round the picture."""
        x, skips = pixels, []
        for block in self.down:
            for convolution in block:
                x = convolution(x).relu_()
            skips.append(x)
        for convolution in self.deep:
            x = x + convolution(x).relu_()
        seen = pixels[:, 3:, 16::32, 16::32]
        x = x + self.context((x * seen).sum((2, 3), keepdim=True) / (seen.sum((2, 3), keepdim=True) + 1))
        for level in reversed(range(len(self.up))):
            x = skips[level] + functional.interpolate(self.narrow[level](x), scale_factor=2.0)
            for convolution in self.up[level]:
                x = convolution(x).relu_()
        return self.head(x)

# cython: infer_types=True
"""GIF's LZW compression (Welch, 1984).

The dictionary is a trie in one table, so a pixel costs one look-up and no hashing. Each look-up waits for the one
before, so a large picture is cut into lanes, with a dictionary each, which advance in step.
"""

from typing import Any

import numpy as np

from astarcli.intrinsics import Index, cython, native

COMPILED: bool = cython.compiled
CODES = cython.declare(cython.const[Index], 4096)
LANES = cython.declare(cython.const[Index], 4)
LEAST_FOR_LANES = 1 << 20  # pixels; with fewer, filling more dictionaries would lengthen the file


@cython.final
@cython.cclass
class Parser:
    """Splits each lane into the longest strings that its dictionary holds, and lists their codes."""

    clear: Index  # the code that empties the dictionary; those below it are single pixels
    trie: cython.ushort[::1]  # [pixel, lane, code]: the code of that string followed by that pixel, or 0
    made: cython.int[::1]  # [lane, code]: its place in the trie
    ended: cython.ushort[::1]  # [lane, code]: the string that ended where that code was made
    next_codes: Index[4]  # [lane]
    parts: list[list[Any]]  # [lane]: the codes that each of its dictionaries gave

    def __init__(self, depth: Index) -> None:
        self.clear, self.parts = 1 << depth, [[] for _ in range(LANES)]
        self.trie = memoryview(np.zeros(self.clear * LANES * CODES, np.ushort))
        self.made = memoryview(np.empty(LANES * CODES, np.intc))
        self.ended = memoryview(np.empty(LANES * CODES, np.ushort))
        self.next_codes = [self.clear + 2] * 4

    @native(inline=True)
    def read(self, lane: Index, prefix: Index, pixel: Index) -> Index:
        """From the code of the string so far to that of the string which ends with `pixel`."""
        place: Index = (pixel * LANES + lane) * CODES + prefix
        if self.trie[place]:
            return self.trie[place]
        code = self.next_codes[lane]
        if code < CODES:
            self.made[lane * CODES + code], self.ended[lane * CODES + code] = place, prefix
            self.trie[place], self.next_codes[lane] = code, code + 1
        else:
            self.restart(lane, prefix)
        return pixel

    @cython.cfunc
    @cython.with_gil
    @cython.exceptval(-1)
    def restart(self, lane: Index, prefix: Index) -> cython.int:
        """List the dictionary's codes and the last string's, and empty it."""
        first: Index = lane * CODES + self.clear + 2
        end: Index = lane * CODES + self.next_codes[lane]
        self.parts[lane].append(np.concatenate([np.asarray(self.ended)[first:end], np.array([prefix], np.ushort)]))
        for entry in range(first, end):
            self.trie[self.made[entry]] = 0
        self.next_codes[lane] = self.clear + 2


def parse(pixels: cython.const[cython.uchar][::1], depth: Index) -> list[Any]:  # type: ignore[valid-type]
    """The codes of each dictionary in turn, for one or more pixels of `depth` bits, from 2 to 8."""
    lanes: Index = LANES if pixels.shape[0] >= LEAST_FOR_LANES else 1
    length: Index = pixels.shape[0] // lanes
    parser = Parser(depth)
    mask: Index = parser.clear - 1
    prefixes: Index[4] = [0] * 4
    lane: Index
    for lane in range(lanes):
        prefixes[lane] = pixels[lane * length] & mask
    for index in range(1, length if lanes > 1 else 1):  # written out, so that each lane has a branch to predict
        prefixes[0] = parser.read(0, prefixes[0], pixels[index] & mask)
        prefixes[1] = parser.read(1, prefixes[1], pixels[length + index] & mask)
        prefixes[2] = parser.read(2, prefixes[2], pixels[2 * length + index] & mask)
        prefixes[3] = parser.read(3, prefixes[3], pixels[3 * length + index] & mask)
    last = prefixes[lanes - 1]
    for index in range(lanes * length if lanes > 1 else 1, pixels.shape[0]):
        last = parser.read(lanes - 1, last, pixels[index] & mask)
    for lane in range(lanes):
        parser.restart(lane, prefixes[lane] if lane < lanes - 1 else last)
    return [part for parts in parser.parts for part in parts]


@cython.final
@cython.cclass
class Packer:
    """Writes codes end to end, lowest bit first."""

    data: cython.uchar[::1]
    size: Index
    bits: Index  # that fill no byte yet
    bit_count: Index

    def __init__(self, code_count: Index) -> None:
        self.data = memoryview(np.empty(3 * code_count // 2 + 3, np.uint8))
        self.size = self.bits = self.bit_count = 0

    @native(inline=True, raises=False)
    def put(self, code: Index, width: Index) -> cython.void:
        size, bits, count = self.size, self.bits | code << self.bit_count, self.bit_count + width
        self.data[size], self.data[size + 1], self.data[size + 2] = bits & 255, bits >> 8 & 255, bits >> 16
        self.size, self.bits, self.bit_count = size + (count >> 3), bits >> (count & ~7), count & 7


def pack(parts: list[Any], depth: Index) -> Any:
    """What `parse` gave, as bytes. Each code is as wide as its dictionary then needs."""
    packer = Packer(sum(map(len, parts)) + len(parts) + 1)
    clear: Index = 1 << depth
    width: Index = depth + 1
    for part in parts:
        packer.put(clear, width)
        width = depth + 1
        codes: cython.ushort[::1] = part.data
        for index in range(codes.shape[0]):
            packer.put(codes[index], width)
            width += clear + 2 + index == 1 << width and 1 << width < CODES
    packer.put(clear + 1, width)  # the end
    return np.asarray(packer.data)[: packer.size + (packer.bit_count > 0)]

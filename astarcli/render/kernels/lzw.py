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
    next_codes: Index[4]  # [lane]
    codes: cython.ushort[::1]  # each lane has `room` of these
    room: Index
    ends: Index[4]

    def __init__(self, depth: Index, longest_lane: Index, lanes: Index) -> None:
        self.clear, self.room = 1 << depth, longest_lane + longest_lane // 1024 + 2
        self.trie = memoryview(np.zeros(256 * LANES * CODES, np.ushort))  # only the colors in use touch memory
        self.made = memoryview(np.empty(LANES * CODES, np.intc))
        self.codes = memoryview(np.empty(lanes * self.room, np.ushort))
        self.next_codes = [self.clear + 2] * 4
        self.ends = [lane * self.room for lane in range(4)]

    @native(inline=True, raises=False)
    def read(self, lane: Index, prefix: Index, pixel: Index) -> Index:
        """From the code of the string so far to that of the string which ends with `pixel`."""
        place: Index = (pixel * LANES + lane) * CODES + prefix
        if self.trie[place]:
            return self.trie[place]
        self.emit(lane, prefix)
        code = self.next_codes[lane]
        if code < CODES:
            self.trie[place], self.made[lane * CODES + code], self.next_codes[lane] = code, place, code + 1
        else:
            self.restart(lane)
        return pixel

    @native(raises=False)
    def restart(self, lane: Index) -> cython.void:
        self.emit(lane, self.clear)
        for code in range(self.clear + 2, self.next_codes[lane]):
            self.trie[self.made[lane * CODES + code]] = 0
        self.next_codes[lane] = self.clear + 2

    @native(inline=True, raises=False)
    def emit(self, lane: Index, code: Index) -> cython.void:
        self.codes[self.ends[lane]] = code
        self.ends[lane] += 1


def parse(pixels: cython.const[cython.uchar][::1], depth: Index) -> list[Any]:  # type: ignore[valid-type]
    """Each lane's codes, for one or more pixels of `depth` bits, from 2 to 8."""
    lanes: Index = LANES if pixels.shape[0] >= LEAST_FOR_LANES else 1
    length: Index = pixels.shape[0] // lanes
    parser = Parser(depth, length + lanes, lanes)
    prefixes: Index[4] = [0] * 4
    lane: Index
    for lane in range(lanes):
        parser.restart(lane)
        prefixes[lane] = pixels[lane * length]
    for index in range(1, length if lanes > 1 else 1):  # written out, so that each lane has a branch to predict
        prefixes[0] = parser.read(0, prefixes[0], pixels[index])
        prefixes[1] = parser.read(1, prefixes[1], pixels[length + index])
        prefixes[2] = parser.read(2, prefixes[2], pixels[2 * length + index])
        prefixes[3] = parser.read(3, prefixes[3], pixels[3 * length + index])
    last = prefixes[lanes - 1]
    for index in range(lanes * length if lanes > 1 else 1, pixels.shape[0]):
        last = parser.read(lanes - 1, last, pixels[index])
    prefixes[lanes - 1] = last
    parts = []
    for lane in range(lanes):
        parser.emit(lane, prefixes[lane])
        parts.append(np.asarray(parser.codes)[lane * parser.room : parser.ends[lane]])
    return [*parts, np.array([parser.clear + 1], np.ushort)]  # and the code for the end


def pack(parts: list[Any], depth: Index) -> Any:
    """The codes end to end as bytes, lowest bit first, each as wide as the dictionary then needs."""
    packed = np.empty(3 * sum(map(len, parts)) // 2 + 3, np.uint8)
    out: cython.uchar[::1] = packed.data
    size: Index = 0
    bits: Index = 0  # that fill no byte yet
    bit_count: Index = 0
    width: Index = depth + 1
    next_code: Index = 0
    for part in parts:
        codes: cython.ushort[::1] = part.data
        for index in range(codes.shape[0]):
            bits |= cython.cast(Index, codes[index]) << bit_count
            bit_count += width
            out[size], out[size + 1], out[size + 2] = bits & 255, bits >> 8 & 255, bits >> 16
            size, bits, bit_count = size + (bit_count >> 3), bits >> (bit_count & ~7), bit_count & 7
            width += next_code == 1 << width and next_code < CODES
            next_code += 1
            if codes[index] == 1 << depth:
                width, next_code = depth + 1, (1 << depth) + 2
    return packed[: size + (bit_count > 0)]

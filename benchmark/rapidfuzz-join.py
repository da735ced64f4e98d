"""Gives each left name its most similar right name, by RapidFuzz's search of all pairs.

Usage: rapidfuzz-join.py OUT LEFT RIGHT
"""

import csv
import sys

import numpy as np
from rapidfuzz import fuzz, process, utils

LEAST_SCORE = 90
ROWS_AT_ONCE = 1000


def read(path):
    """Sorting each name's words once makes the plain ratio a token sort ratio, and is faster."""
    with open(path, newline="") as file:
        rows = list(csv.reader(file))[1:]
    names = [" ".join(sorted(utils.default_process(name).split())) for _, name in rows]
    return [row[0] for row in rows], names


out, left, right = sys.argv[1:]
partners, lefts = read(left)
ids, rights = read(right)
with open(out, "w") as file:
    file.write("partner,id\n")
    for first in range(0, len(lefts), ROWS_AT_ONCE):
        scores = process.cdist(
            lefts[first : first + ROWS_AT_ONCE],
            rights,
            scorer=fuzz.ratio,
            score_cutoff=LEAST_SCORE,
            dtype=np.uint8,
            workers=-1,
        )
        for row, best in enumerate(scores.argmax(axis=1)):
            if scores[row, best]:
                file.write(f"{partners[first + row]},{ids[best]}\n")

"""Reads the lessons that the Go command writes, and stacks them into batches."""

import base64
import json
import random
import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

TITLE, LONG, LABEL = KINDS = range(3)
USUAL_WIDTH = {TITLE: 28, LONG: 64, LABEL: 14}


@dataclass
class Name:
    kind: int
    words: list[int]
    # By step and choice: three features, then the width or 0 for a choice that is ruled out.
    steps: np.ndarray

    @property
    def width(self) -> int:
        return sum(int(self.steps[at, word, 3]) for at, word in enumerate(self.words))


@dataclass
class Lesson:
    """See lesson.go. Lists of features are padded with the size of their table."""

    example: int
    own: bool
    task: bool
    english: bool
    features: np.ndarray
    spellings: list[list[str]]
    sentence: np.ndarray
    key: np.ndarray
    choice_features: np.ndarray
    choice_token: np.ndarray
    choice_word: list[str]
    alike: np.ndarray
    names: list[Name]


def read(lines: Iterable[str]) -> tuple[dict[str, int], list[Lesson]]:
    """Gives the sizes of the tables, and the lessons."""
    rows = map(json.loads, lines)
    sizes = next(rows)

    def padded(lists: list[list[int]]) -> np.ndarray:
        longest = max(map(len, lists))
        return np.array([x + [sizes["features"]] * (longest - len(x)) for x in lists], np.int16)

    def lesson(row: dict) -> Lesson:
        tokens, choices = row["Tokens"], row["Choices"]
        return Lesson(
            example=row["Example"],
            own=row["Own"],
            task=row["Task"],
            english=row["English"],
            features=padded([t["Features"] for t in tokens]),
            spellings=[list(map(sys.intern, t["Spellings"])) for t in tokens],
            sentence=np.array([t["Sentence"] for t in tokens]),
            key=np.array([t["Key"] for t in tokens]),
            choice_features=padded([c["Features"] for c in choices]),
            choice_token=np.array([c["Token"] for c in choices]),
            choice_word=[sys.intern(c["Key"]) for c in choices],
            alike=np.array([c["Alike"] for c in choices]),
            names=[
                Name(n["Kind"], n["Words"], np.frombuffer(base64.b64decode(n["Steps"]), np.uint8).reshape(-1, len(choices), 4))
                for n in row["Names"] or []
            ],
        )

    return sizes, [lesson(row) for row in rows if row["Choices"]]


def stack(rows: Sequence, fill: int, dtype: type = np.int64) -> Tensor:
    arrays = [np.asarray(row) for row in rows]
    out = np.full([len(arrays), *np.max([a.shape for a in arrays], 0)], fill, dtype)
    for i, a in enumerate(arrays):
        out[(i, *map(slice, a.shape))] = a
    return torch.from_numpy(out)


def widths(name: Name, lesson: Lesson) -> list[int]:
    """The usual width for a name, then the least and the most at which it would still be the one to write."""
    long = next((n.width for n in lesson.names if n.kind == LONG and n.words != name.words), 99)
    least = max(name.width, 29) if name.kind == LONG else name.width
    most = {TITLE: min(long - 1, 36), LONG: max(name.width + 12, 44), LABEL: 18}[name.kind]
    return [max(USUAL_WIDTH[name.kind], least), least, max(most, least)]


class Batch:
    """Lessons side by side, and below them the names of all."""

    def __init__(self, lessons: list[Lesson], ids: dict[str, int], padding: int) -> None:
        self.own = lessons[0].own
        self.task = torch.tensor([float(x.task) for x in lessons])
        self.length = torch.tensor([len(x.key) for x in lessons])
        self.features = stack([x.features for x in lessons], padding, np.int32)
        self.word = stack([[next((ids[s] for s in token if s in ids), 0) for token in x.spellings] for x in lessons], 0)
        self.sentence = stack([x.sentence for x in lessons], 0)
        self.key = stack([x.key for x in lessons], 0, np.float32)
        self.choice_features = stack([x.choice_features for x in lessons], padding, np.int32)
        self.choice_token = stack([x.choice_token for x in lessons], -1)
        self.choice_word = stack([[ids.get(word, 0) for word in x.choice_word] for x in lessons], 0)
        self.alike = stack([x.alike for x in lessons], -1)

        names = [(i, name) for i, x in enumerate(lessons) for name in x.names]
        self.lesson = torch.tensor([i for i, _ in names])
        self.kind = torch.tensor([name.kind for _, name in names])
        self.words = stack([name.words for _, name in names], -1)
        self.widths = torch.tensor([widths(name, lessons[i]) for i, name in names])
        steps = stack([name.steps for _, name in names], 0, np.uint8)
        self.steps = torch.nn.functional.pad(steps, (0, 0, 0, self.alike.shape[1] - steps.shape[2]))
        self.keep = torch.zeros_like(self.key)
        self.chosen = torch.zeros_like(self.alike, dtype=torch.bool)
        for i, name in names:
            tokens = lessons[i].choice_token[name.words]
            self.keep[i, tokens[tokens < len(lessons[i].key)]] = 1
            self.chosen[i, name.words] = True


def batches(lessons: list[Lesson], ids: dict[str, int], padding: int) -> list[Batch]:
    """Groups lessons of about one length. Titles are short, so more of them go together."""
    groups = []
    for own, size in (True, 48), (False, 144):
        alike = sorted((x for x in lessons if x.own == own), key=lambda x: len(x.key) * random.uniform(0.85, 1.15) + random.uniform(0, 8))
        groups += [alike[at : at + size] for at in range(0, len(alike), size)]
    return [Batch(group, ids, padding) for group in groups if any(x.names for x in group)]

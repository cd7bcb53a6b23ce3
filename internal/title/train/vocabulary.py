"""Picks the words that get a vector, and takes their meanings from a pretrained encoder."""

from collections import Counter
from pathlib import Path

import torch
from torch import Tensor
from transformers import AutoModel, AutoTokenizer

from lessons import Lesson

ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
ENGLISH_WORDS = "google-bert/bert-base-uncased"
DICTIONARIES = Path(__file__).parent / "../lexicon/dictionaries"
WORDS = 36_000
DIMENSIONS = 160


def counted(lessons: list[Lesson]) -> Counter[str]:
    """In how many prompts each word stands."""
    pairs = {(x.example, word) for x in lessons if x.own for word in [s[0] for s in x.spellings] + x.choice_word}
    return Counter(word for _, word in sorted(pairs) if word)


def frequencies(dictionary: str) -> dict[str, int]:
    lines = (DICTIONARIES / dictionary).read_text(encoding="utf-8").splitlines()
    return {word: ord(value[0]) - ord("A") for word, value in map(str.split, lines)}


def choose(lessons: list[Lesson]) -> list[str]:
    """The corpus's words, then the commonest others."""
    claims = Counter({word: 0.3 + n / 8 for word, n in frequencies("english.txt").items()})
    for word, rank in AutoTokenizer.from_pretrained(ENGLISH_WORDS).get_vocab().items():
        if word.isascii() and word.isalpha():
            claims[word] += 0.9 - rank / 40_000
    # A word with a vector is never respelled, so a rare English one must be listed somewhere.
    in_english = counted([x for x in lessons if x.english])
    for word, n in counted(lessons).items():
        if word in claims or n >= 5 or word.isalpha() and in_english[word] == 0:
            claims[word] += n
    claims.update({word: (n - 7) / 8 for word, n in frequencies("chinese.txt").items()})
    return sorted(claims, key=lambda word: (-claims[word], word))[:WORDS]


@torch.no_grad()
def encoded(words: list[str]) -> Tensor:
    tokenizer, encoder = AutoTokenizer.from_pretrained(ENCODER), AutoModel.from_pretrained(ENCODER).eval()
    means = []
    for at in range(0, len(words), 256):
        pieces = tokenizer(words[at : at + 256], padding=True, return_tensors="pt")
        mask = pieces["attention_mask"][..., None]
        means.append((encoder(**pieces).last_hidden_state * mask).sum(1) / mask.sum(1))
    return torch.cat(means)


def meanings(words: list[str]) -> Tensor:
    """The main components of each word's encoding, half whitened. Row 0 is for a word with no vector."""
    x = encoded(words)
    x = torch.nn.functional.normalize(x - x.mean(0), dim=1)
    x = x @ torch.linalg.eigh(x.T @ x).eigenvectors[:, -DIMENSIONS:]
    x = x / x.std(0).sqrt()
    return torch.cat([torch.zeros(1, DIMENSIONS), x / x.std()])

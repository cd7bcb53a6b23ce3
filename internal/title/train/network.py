"""The network that ../network runs, with what training adds: batches, dropout and losses."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from lessons import LABEL, Batch

SIZE = 64
# These must agree with lexicon.Vector, network.byEnd, network.roomStep and phrase.MostChoices.
VECTOR = 16
TRAITS = 128
ROOM_EDGES = torch.tensor([0, 1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 14, 17, 20, 24, 28, 36, 48])
CHOICES = 52

ROOM_STEPS = len(ROOM_EDGES) + 1
DROPOUT = 0.08
NEVER = -1e4


def room_step(columns: Tensor) -> Tensor:
    return torch.bucketize(columns.contiguous(), ROOM_EDGES)


def take(rows: Tensor, at: Tensor) -> Tensor:
    return rows.gather(1, at[..., None].expand(-1, -1, rows.shape[-1]))


def table(rows: int, padding: int | None = None) -> nn.Embedding:
    embedding = nn.Embedding(rows, SIZE, padding_idx=padding)
    embedding.weight.data *= 0.1
    return embedding


@dataclass
class Reading:
    tokens: Tensor
    present: Tensor
    subject: Tensor
    # Logits.
    keep: Tensor
    key: Tensor
    task: Tensor


class Network(nn.Module):
    def __init__(self, sizes: dict[str, int], meanings: Tensor, counts: Tensor) -> None:
        super().__init__()
        self.padding, self.by_room = sizes["features"], sizes["stepFeatures"]
        self.meanings = meanings
        # Hiding rare words most often shows the network what it will meet outside the corpus.
        self.hiding = (0.06 + 0.45 / counts).clamp(max=0.5)
        self.compress = nn.Sequential(nn.Dropout(0.1), nn.Linear(meanings.shape[1], 128), nn.GELU(), nn.Dropout(0.2), nn.Linear(128, VECTOR))

        self.features, self.word = table(self.padding + 1, self.padding), nn.Linear(VECTOR, SIZE, bias=False)
        self.onward, self.backward = (nn.LSTM(SIZE, SIZE // 2, batch_first=True) for _ in range(2))
        self.mix, self.sentence, self.gist = nn.Linear(SIZE, SIZE), nn.Linear(SIZE, SIZE), nn.Linear(2 * SIZE, SIZE)
        self.heads, self.task = nn.Linear(SIZE, 2), nn.Linear(SIZE, 1)
        self.choice_word, self.choice, self.chosen = nn.Linear(VECTOR, SIZE, bias=False), nn.Linear(SIZE, TRAITS), nn.Linear(SIZE, 2 * SIZE)
        self.start, self.kind, self.width = nn.Linear(SIZE, SIZE), table(2), table(ROOM_STEPS)
        self.room, self.place, self.step = table(2 * ROOM_STEPS), table(4), table(self.by_room)
        self.recurrent, self.query = nn.Linear(SIZE, SIZE, bias=False), nn.Linear(SIZE, TRAITS)
        # A name's state sums these over its words, and would start out too large.
        self.chosen.weight.data[SIZE:] *= 0.3
        self.recurrent.weight.data *= 0.5

    def vectors(self, words: Tensor) -> Tensor:
        """Rounds to the sixteen levels that are stored; in training, adds as much noise."""
        if self.training:
            words = words * (torch.rand(words.shape) > self.hiding[words])
        distinct, at = words.unique(return_inverse=True)
        levels = (self.compress(self.meanings[distinct]).tanh() + 1) * 7.5
        levels = levels + torch.rand_like(levels) - 0.5 if self.training else levels.round()
        return ((levels / 7.5 - 1) * (distinct > 0)[:, None])[at]

    def summed(self, features: Tensor) -> Tensor:
        return F.embedding_bag(features.flatten(0, 1), self.features.weight, mode="sum", padding_idx=self.padding).unflatten(0, features.shape[:2])

    def dropped(self, x: Tensor) -> Tensor:
        """Drops the same units along a whole sequence."""
        return x * F.dropout(torch.ones(len(x), 1, x.shape[2]), DROPOUT, self.training)

    def read(self, b: Batch) -> Reading:
        at = torch.arange(b.word.shape[1])
        present = at < b.length[:, None]
        features = b.features.masked_fill(torch.rand(b.features.shape) < 0.05 * self.training, self.padding)
        x = self.summed(features) + self.word(self.vectors(b.word))
        mirror, seen = torch.where(present, b.length[:, None] - 1 - at, at), self.dropped(x)
        x = self.dropped(x + torch.cat([self.onward(seen)[0], take(self.backward(take(seen, mirror))[0], mirror)], -1))
        mixed = self.mix(x)
        signs = torch.full((len(x), int(b.sentence.max()) + 1, SIZE), NEVER)
        signs = signs.scatter_reduce(1, b.sentence[..., None].expand_as(x), mixed.masked_fill(~present[..., None], NEVER), "amax")
        strongest, sentences = signs.amax(1), self.sentence(signs)
        rivals = sentences.masked_fill(signs[..., :1] == NEVER, NEVER).amax(1)
        x = x + F.relu(mixed + take(sentences, b.sentence) + self.gist(torch.cat([strongest, rivals], -1))[:, None])
        keep, key = self.heads(x).unbind(-1)
        subject = (keep.masked_fill(~present, NEVER).softmax(1)[..., None] * x).sum(1)
        return Reading(x, present, subject, keep, key, self.task(strongest)[:, 0])

    def shortlist(self, b: Batch, r: Reading) -> tuple[Tensor, Tensor]:
        """The added words, the right choices and those of the likeliest tokens, with a vector for each."""
        listed, written = b.choice_token >= 0, b.choice_token < b.length[:, None]
        token = b.choice_token.clamp(0, r.keep.shape[1] - 1)
        rank = torch.where(written, r.keep.detach().gather(1, token), 1e3).masked_fill(~listed, NEVER) + 2e3 * b.chosen
        best = rank.topk(min(CHOICES, rank.shape[1])).indices
        vectors = take(r.tokens, token.gather(1, best)) * written.gather(1, best)[..., None]
        return best, self.dropped(
            vectors + self.summed(take(b.choice_features, best)) + self.choice_word(self.vectors(b.choice_word.gather(1, best)))
        )

    def widths(self, b: Batch) -> Tensor:
        usual, least, most = b.widths.unbind(1)
        varied = torch.rand(len(usual)) < torch.tensor([0.25, 0.7, 0.2])[b.kind] * self.training
        return torch.where(varied, least + (torch.rand(len(usual)) * (most - least + 1)).long(), usual)

    def write(self, b: Batch, r: Reading) -> tuple[Tensor, Tensor]:
        """The cost of each name as it was aligned, and its cost when any choice of the same text will do."""
        best, vectors = self.shortlist(b, r)
        best, traits, effects = best[b.lesson], self.choice(vectors)[b.lesson], self.chosen(vectors)[b.lesson]
        (names, choices), live, label = best.shape, b.words >= 0, (b.kind == LABEL).long()
        at = torch.arange(live.shape[1] + 1)
        right = (best[:, None] == b.words[..., None]).float().argmax(-1)
        steps = b.steps.gather(2, best[:, None, :, None].expand(-1, len(at), -1, 4)).long()
        taken = steps[:, :-1].gather(2, right[..., None, None].expand(-1, -1, 1, 4))[:, :, 0]
        width = self.widths(b)
        room = width[:, None] - F.pad((taken[..., 3] * live).cumsum(1), (1, 0))

        latest, lasting = take(effects, right).chunk(2, -1)
        inputs = F.pad(latest + lasting.cumsum(1) + self.step(taken[..., :3]).sum(2), (0, 0, 1, 0))
        inputs = inputs + (self.start(r.subject)[b.lesson] + self.kind(label) + self.width(room_step(width)))[:, None]
        inputs = inputs + self.room(room_step(room) + ROOM_STEPS * label[:, None]) + self.place(at.clamp(max=3))
        states = [F.relu(inputs[:, 0])]
        for x in inputs.unbind(1)[1:]:
            states.append(F.relu(x + self.recurrent(states[-1])))
        query = self.query(self.dropped(torch.stack(states, 1)))

        by_step = TRAITS - 2 - ROOM_STEPS - self.by_room
        left = room[..., None] - steps[..., 3]
        active = by_step + torch.cat([steps[..., :3], self.by_room + room_step(left)[..., None]], -1)
        scores = query[..., :by_step] @ traits[..., :by_step].mT
        scores = scores + query.gather(2, active.flatten(2)).view(active.shape).sum(-1)
        scores = scores + traits.gather(2, active.transpose(1, 2).flatten(2)).view(names, choices, -1, 4).sum(-1).mT
        scores = scores + traits[torch.arange(names), :, TRAITS - 2 + label][:, None]
        scores = scores.masked_fill((steps[..., 3] == 0) | (left < 0), NEVER)
        chances = torch.cat([scores, query[..., -2:-1].masked_fill(at[:, None] == 0, NEVER)], -1).log_softmax(-1)

        length = live.sum(1, keepdim=True)
        target = torch.where(at < length, F.pad(right, (0, 1)), choices)
        alike = F.pad(b.alike[b.lesson].gather(1, best), (0, 1), value=-2)
        same = alike[:, None] == alike.gather(1, target)[..., None]
        aligned, loose = chances.gather(2, target[..., None])[..., 0], chances.masked_fill(~same, NEVER).logsumexp(-1)
        return -(aligned * (at <= length)).sum(1), -(loose * (at <= length)).sum(1)

    def forward(self, b: Batch) -> dict[str, Tensor]:
        """Negative log-likelihoods, by name for the first two and by lesson for the rest."""
        r = self.read(b)
        aligned, loose = self.write(b, r)

        def cost(logits: Tensor, marks: Tensor) -> Tensor:
            return (F.binary_cross_entropy_with_logits(logits, marks, reduction="none") * r.present).sum(1) * marks.amax(1)

        # Key words must also outrank all the others, which a long prompt has many of.
        ranks = r.key.masked_fill(~r.present, NEVER).log_softmax(1)
        key = cost(r.key, b.key) - 2 * ranks.masked_fill(b.key == 0, NEVER).logsumexp(1) * b.key.amax(1)
        task = F.binary_cross_entropy_with_logits(r.task, b.task, reduction="none") * b.own
        return {"aligned": aligned, "name": loose, "keep": cost(r.keep, b.keep), "key": key, "task": task}

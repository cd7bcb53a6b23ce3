"""Trains the network on the lessons on standard input, and writes its weights. See README.md."""

import argparse
import random
import sys

import torch

import export
import lessons
import vocabulary
from lessons import Batch
from network import CHOICES, Network

CHECKED_LESSONS = 40


def loss(costs: dict[str, torch.Tensor], b: Batch) -> torch.Tensor:
    names = (0.4 * costs["aligned"] + 0.6 * costs["name"]) * torch.tensor([1, 0.4, 0.8])[b.kind]
    return (names.sum() + (0.3 * costs["keep"] + 0.6 * costs["key"] + 2 * costs["task"]).sum()) / len(b.length)


def fit(network: Network, deals: list[list[Batch]], epochs: int) -> None:
    order = [b for epoch in range(epochs) for deal in [deals[epoch % len(deals)]] for b in random.sample(deal, len(deal))]
    optimizer = torch.optim.AdamW(network.parameters(), 5e-3, betas=(0.9, 0.98), weight_decay=0.15, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(optimizer, lambda step: min((step + 1) / 100, 1.01 - step / len(order)))
    for b in order:
        optimizer.zero_grad()
        loss(network(b), b).backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 5)
        optimizer.step()
        schedule.step()
    network.eval()


def report(network: Network, batches: list[Batch]) -> str:
    """The mean costs on prompts."""
    results = [(b, network(b)) for b in batches if b.own]
    costs = {part: [c[part] for _, c in results] for part in ("keep", "key", "task")}
    for kind, part in zip(lessons.KINDS, ("title", "long", "label"), strict=True):
        costs[part] = [c["name"][b.kind == kind] for b, c in results]
    return ", ".join(f"{part} {torch.cat(values).mean():.3f}" for part, values in costs.items())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--epochs", type=int, default=30)
    parser.add_argument("--hold-out", action="store_true", help="leave out every tenth example, and report on those")
    options = parser.parse_args()
    random.seed(1)
    torch.manual_seed(1)
    torch.set_flush_denormal(True)

    sizes, everything = lessons.read(sys.stdin)
    held = [x for x in everything if options.hold_out and x.example % 10 == 0]
    taught = [x for x in everything if not options.hold_out or x.example % 10 != 0]
    words, counts = vocabulary.choose(taught), vocabulary.counted(taught)
    ids = {word: i + 1 for i, word in enumerate(words)}
    network = Network(sizes, vocabulary.meanings(words), torch.tensor([0] + [counts[word] for word in words]))
    fit(network, [lessons.batches(taught, ids, sizes["features"]) for _ in range(3)], options.epochs)

    with torch.no_grad():
        if held:
            print("held out:", report(network, lessons.batches(held, ids, sizes["features"])))
        checked = [x for x in everything if x.names and len(x.alike) <= CHOICES][:CHECKED_LESSONS]
        export.write(network, words, network(Batch(checked, ids, sizes["features"]))["aligned"].tolist())


if __name__ == "__main__":
    main()

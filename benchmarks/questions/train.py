"""Trains the selector by group-relative policy gradient, and writes its weights.

python -m benchmarks.questions.train
"""

import argparse
import json
from pathlib import Path

import numpy as np

from home_rhythms_engine.memory.questions import ask
from home_rhythms_engine.memory.questions.matching import selector
from home_rhythms_engine.memory.questions.matching.index import Candidate
from home_rhythms_engine.memory.questions.reading.grammar import Clause
from home_rhythms_engine.model.arrays import Floats

from .cases import Case, cases, reward
from .homes import made_up_home
from .phrasings import TRAINING

WEIGHTS_FILE = Path(selector.__file__).with_name("selector.json")
# The settings with which selector.json was trained. `compare` measures the result.
HOMES, QUESTIONS_PER_HOME = 20, 100
GROUP_SIZE = 8
BATCH_SIZE = 32
STEPS = 1500
LEARNING_RATE = 0.5
# Keeps weights finite where a feature separates the training questions perfectly.
WEIGHT_DECAY = 1e-3


def episode(case: Case) -> tuple[Floats, Floats] | None:
    """The features of each action on the question's own thing, and the reward that each earns."""
    tables: list[Floats] = []

    def answer_with(action: int) -> float:
        calls = []

        def forced(clause: Clause, candidates: list[Candidate]) -> int | None:
            calls.append(clause)
            if calls[1:]:  # An anchor is always given its whole name.
                return selector.by_rank(clause, candidates)
            tables.append(selector.features(clause, candidates))
            return action if action < len(candidates) else None

        return reward(case, ask(case.scene, case.text, selector=forced))

    first = answer_with(0)
    if not tables:
        return None
    return tables[0], np.array([first, *map(answer_with, range(1, len(tables[0])))])


def train(seed: int, homes: int = HOMES, steps: int = STEPS) -> Floats:
    """The policy's weights, by REINFORCE with each group's mean reward as its baseline."""
    episodes = [
        found
        for home in range(homes)
        for case in cases(made_up_home(home), TRAINING, QUESTIONS_PER_HOME, seed + home)
        if (found := episode(case))
    ]
    random, weights = np.random.default_rng(seed), np.zeros(len(selector.FEATURES))
    for _ in range(steps):
        gradient = np.zeros_like(weights)
        for index in random.integers(len(episodes), size=BATCH_SIZE):
            table, rewards = episodes[index]
            odds = np.exp((scores := table @ weights) - scores.max())
            chances = odds / odds.sum()
            group = random.choice(len(table), GROUP_SIZE, p=chances)
            # Each sampled answer is judged against the others to the same question: no critic.
            advantages = (rewards[group] - rewards[group].mean()) / (rewards[group].std() + 1e-6)
            gradient += advantages @ (table[group] - chances @ table) / GROUP_SIZE
        weights += LEARNING_RATE * (gradient / BATCH_SIZE - WEIGHT_DECAY * weights)
    return weights


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, default=WEIGHTS_FILE)
    options = parser.parse_args()
    weights = dict(zip(selector.FEATURES, train(options.seed).round(3).tolist(), strict=True))
    text = json.dumps({"seed": options.seed, "weights": weights}, indent=2)
    options.out.write_text(text + "\n")
    print(text)


if __name__ == "__main__":
    main()

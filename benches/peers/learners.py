"""Time headnote-learn, scikit-learn and smartcore side by side, on one thread.

    pip install -r benches/peers/learners-requirements.txt
    python benches/peers/learners.py DATA

All three get the same rows, folds and settings. Times are CPU time for the fit alone.
"""

import argparse
import json
import os
import subprocess
import time
import warnings
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix
from sklearn import (
    ensemble,
    exceptions,
    feature_extraction,
    metrics,
    naive_bayes,
    svm,
    tree,
)
from threadpoolctl import threadpool_limits

Indices: TypeAlias = NDArray[np.int64]

FOLDS = 5
SUBSET_ROWS = 1000
SETS = ["nda", "terms-of-service"]
# Where scikit-learn has two solvers, both run and the faster is reported.
SCIKIT_LEARN = {
    "naive-bayes": [naive_bayes.MultinomialNB()],
    "svm": [svm.LinearSVC(dual=d, tol=0.01, random_state=0) for d in (True, False)],
    "id3": [tree.DecisionTreeClassifier(criterion="entropy", random_state=0)],
    "forest": [ensemble.RandomForestClassifier(random_state=0)],
}


@dataclass
class Problem:
    """One fit. Problems that share a name have their predictions pooled."""

    name: str
    labels: Indices
    train: Indices
    test: Indices


@dataclass
class Result:
    """The mean time of a fit, and the mean F1 of the labels."""

    milliseconds: float
    f1: float


def rust(*arguments: str, job: object = None) -> Any:
    command = ["cargo", "run", "-q", "--release", "-p", "headnote-benches"]
    output = subprocess.run(
        [*command, "--bin", "learner-peer", "--", *arguments],
        input=json.dumps(job).encode(),
        stdout=subprocess.PIPE,
        cwd=Path(__file__).parent,
        env={**os.environ, "RAYON_NUM_THREADS": "1"},
        check=True,
    )
    return json.loads(output.stdout)


def word_matrix(words: list[list[int]], values: str) -> csr_matrix:
    starts = np.cumsum([0, *map(len, words)])
    features = [word for sentence in words for word in sentence]
    rows = csr_matrix((np.ones(len(features)), features, starts))
    rows.sum_duplicates()
    if values == "tf-idf":
        return feature_extraction.text.TfidfTransformer().fit_transform(rows)
    return rows.sign() if values == "binary" else rows


def tasks(matrix: dict[str, Any], n_concepts: int) -> dict[str, list[Problem]]:
    """The commonest concepts one at a time, and all at once by first label."""
    labels: list[list[str]] = matrix["labels"]
    concepts = [c for c, _ in Counter(c for row in labels for c in row).most_common()]
    folds = np.array(matrix["documents"]) % FOLDS

    def fold(name: str, classes: list[int]) -> Iterator[Problem]:
        for held_out in range(FOLDS):
            train, test = (np.flatnonzero(m) for m in (folds != held_out, folds == held_out))
            yield Problem(name, np.array(classes), train, test)

    first = [concepts.index(row[0]) + 1 if row else 0 for row in labels]
    return {
        "two classes": [
            problem
            for concept in concepts[:n_concepts]
            for problem in fold(concept, [int(concept in row) for row in labels])
        ],
        "multi-class": list(fold("all", first)),
    }


def summarise(problems: list[Problem], outcomes: list[dict[str, Any]]) -> Result:
    scores = []
    for name in dict.fromkeys(problem.name for problem in problems):
        pairs = [pair for pair in zip(problems, outcomes, strict=True) if pair[0].name == name]
        truth = np.concatenate([problem.labels[problem.test] for problem, _ in pairs])
        predicted = np.concatenate([outcome["predicted"] for _, outcome in pairs])
        concepts = np.unique(truth[truth > 0])
        scores.append(metrics.f1_score(truth, predicted, labels=concepts, average="macro"))
    seconds = np.mean([outcome["seconds"] for outcome in outcomes])
    return Result(1000 * float(seconds), float(np.mean(scores)))


def run_rust(library: str, learner: str, rows: csr_matrix, problems: list[Problem]) -> Result:
    lists = rows.tolil()
    job = {
        "width": rows.shape[1],
        "rows": [list(zip(f, v, strict=True)) for f, v in zip(lists.rows, lists.data, strict=True)],
        "problems": [
            {"labels": p.labels.tolist(), "train": p.train.tolist(), "test": p.test.tolist()}
            for p in problems
        ],
    }
    return summarise(problems, rust(library, learner, job=job))


def run_scikit_learn(learner: str, rows: csr_matrix, problems: list[Problem]) -> Result:
    def fit(model: Any, problem: Problem) -> dict[str, Any]:
        train, labels = rows[problem.train], problem.labels[problem.train]
        if learner in ("id3", "forest"):
            train = train.astype(np.float32).tocsc()  # its trees' own format, outside the timing
        start = time.process_time()
        model.fit(train, labels)
        seconds = time.process_time() - start
        return {"seconds": seconds, "predicted": model.predict(rows[problem.test])}

    results = [summarise(problems, [fit(m, p) for p in problems]) for m in SCIKIT_LEARN[learner]]
    return min(results, key=lambda result: result.milliseconds)


def subset(rows: csr_matrix, problem: Problem) -> tuple[csr_matrix, list[Problem]]:
    """Few enough rows for smartcore, and no more words than rows, which its SVC needs."""
    rng = np.random.default_rng(0)
    train, test = (rng.permutation(part)[:SUBSET_ROWS] for part in (problem.train, problem.test))
    words = np.sort(np.argsort(-rows[train].getnnz(axis=0), kind="stable")[: len(train)])
    return rows[:, words], [Problem(problem.name, problem.labels, train, test)]


def report(cells: list[str], ours: Result, peer: Result) -> None:
    times = [f"{ours.milliseconds:.2f}", f"{peer.milliseconds:.1f}"]
    ratio = f"{peer.milliseconds / ours.milliseconds:.1f}"
    print("|", " | ".join([*cells, *times, ratio, f"{ours.f1:.3f}", f"{peer.f1:.3f}"]), "|")


def main() -> None:
    parser = argparse.ArgumentParser(description="Time our learners beside their peers.")
    parser.add_argument("data", type=Path, help="the folder that holds concepts/")
    parser.add_argument("--sets", nargs="+", default=SETS)
    parser.add_argument("--learners", nargs="+", choices=SCIKIT_LEARN, default=list(SCIKIT_LEARN))
    peers = ["scikit-learn", "smartcore"]
    parser.add_argument("--peers", nargs="+", choices=peers, default=peers)
    parser.add_argument("--values", choices=["binary", "counts", "tf-idf"], default="binary")
    parser.add_argument("--concepts", type=int, default=3, help="how many to fit one at a time")
    options = parser.parse_args()
    warnings.simplefilter("ignore", exceptions.ConvergenceWarning)
    threadpool_limits(1)

    print("| set | learner | peer | task | our ms | peer ms | ratio | our F1 | peer F1 |")
    print("|---|---|---|---|--:|--:|--:|--:|--:|")
    for name in options.sets:
        matrix = rust("matrix", str(options.data.resolve() / "concepts" / f"{name}.jsonl"))
        rows = word_matrix(matrix["words"], options.values)
        by_task = tasks(matrix, options.concepts)
        for learner in options.learners:
            if "scikit-learn" in options.peers:
                for task, problems in by_task.items():
                    ours = run_rust("ours", learner, rows, problems)
                    peer = run_scikit_learn(learner, rows, problems)
                    report([name, learner, "scikit-learn", task], ours, peer)
            if "smartcore" in options.peers:
                few = subset(rows, by_task["two classes"][0])
                ours, peer = (run_rust(library, learner, *few) for library in ("ours", "smartcore"))
                report([name, learner, "smartcore", "subset"], ours, peer)


if __name__ == "__main__":
    main()

"""Times the Python peers beside `headnote sentences`, `parse` and `interpret`, on one thread.

Times are CPU seconds, the best of a few runs. The command's include starting, reading and writing.
The peers' include none of these. spaCy needs its `en_core_web_sm` model.
"""

import argparse
import json
import logging
import os
import re
import resource
import subprocess
import tempfile
import time
import zipfile
from collections.abc import Callable
from pathlib import Path

os.environ |= {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}

import nupunkt
import sentencex
import spacy
from eyecite import get_citations
from eyecite.tokenizers import HyperscanTokenizer
from spacy.language import Language

RANKED_TERM = "aural_transfer"
PARSED_OPINIONS = 12


def opinions_of(archive: Path) -> list[str]:
    with zipfile.ZipFile(archive) as files:
        table = json.loads(files.read(f"{archive.stem}-opinion.json"))
    return [row["text"] for row in table.values()]


def peer_seconds(work: Callable[[], object], runs: int) -> float:
    times = []
    for _ in range(runs):
        started = time.process_time()
        work()
        times.append(time.process_time() - started)
    return min(times)


def command_seconds(program: Path, texts: list[str], *arguments: str) -> float:
    times = []
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "opinions.jsonl")
        rows = (json.dumps({"id": str(i), "text": text}) + "\n" for i, text in enumerate(texts))
        source.write_text("".join(rows))
        for _ in range(5):
            before = resource.getrusage(resource.RUSAGE_CHILDREN)
            command: list[str | Path] = [program, "--threads", "1", *arguments, source]
            subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
            after = resource.getrusage(resource.RUSAGE_CHILDREN)
            times.append(after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime)
    return min(times)


def report(task: str, amount: float, unit: str, ours: float, peers: dict[str, float]) -> None:
    print(f"{task}: headnote {amount / ours:,.1f} {unit}/s")
    for name, seconds in peers.items():
        print(f"  {name} {amount / seconds:,.1f} {unit}/s; headnote is {seconds / ours:.1f}x that")


def megabytes(texts: list[str]) -> float:
    return sum(len(text.encode()) for text in texts) / 1e6


def time_sentences(program: Path, texts: list[str]) -> None:
    peers = {
        "sentencex": peer_seconds(lambda: [sentencex.segment("en", text) for text in texts], 3),
        "nupunkt": peer_seconds(lambda: [nupunkt.sent_tokenize(text) for text in texts], 1),
    }
    ours = command_seconds(program, texts, "sentences", "--format", "jsonl")
    report("sentences", megabytes(texts), "MB", ours, peers)


def time_parse(program: Path, texts: list[str], nlp: Language) -> None:
    # spaCy is quickest on batches of paragraphs.
    paragraphs = [line for text in texts for line in text.splitlines()]
    peers = {"spaCy": peer_seconds(lambda: list(nlp.pipe(paragraphs, batch_size=32)), 2)}
    words = sum(len(text.split()) for text in texts)
    report("parse", words, "words", command_seconds(program, texts, "parse"), peers)


def time_interpret(program: Path, folder: Path, nlp: Language) -> None:
    provisions = json.loads((folder / "provisions.json").read_text())
    query = next(row for row in provisions if row["slug"] == RANKED_TERM)
    texts = opinions_of(folder / f"{RANKED_TERM}.zip")
    term, tokenizer = re.compile(query["term"], re.IGNORECASE), HyperscanTokenizer()
    get_citations("1 U.S. 1", tokenizer=tokenizer)  # Compiles the patterns.

    def pipeline() -> None:
        """As lazy as ours: it parses only the sentences with the term, and ranks nothing."""
        for text in filter(term.search, texts):
            get_citations(text, tokenizer=tokenizer)
            list(nlp.pipe(filter(term.search, nupunkt.sent_tokenize(text))))

    arguments = [
        part for key in ("term", "provision", "citation") for part in (f"--{key}", query[key])
    ]
    ours = command_seconds(program, texts, "interpret", *arguments)
    peers = {"nupunkt + eyecite + spaCy": peer_seconds(pipeline, 1)}
    report("interpret", megabytes(texts), "MB", ours, peers)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the data folder")
    parser.add_argument("--headnote", type=Path, default=Path("target/release/headnote"))
    arguments = parser.parse_args()
    logging.disable(logging.WARNING)

    folder = arguments.data / "statutory"
    texts = [text for archive in sorted(folder.glob("*.zip")) for text in opinions_of(archive)]
    nlp = spacy.load("en_core_web_sm", exclude=["ner"])
    time_sentences(arguments.headnote, texts)
    time_parse(arguments.headnote, texts[:: len(texts) // PARSED_OPINIONS], nlp)
    time_interpret(arguments.headnote, folder, nlp)


if __name__ == "__main__":
    main()

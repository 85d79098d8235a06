"""Times eyecite with Hyperscan beside `headnote citations`, and measures their agreement.

Both find, describe and resolve the citations of the statutory set's held-out opinions. Times are
CPU seconds. The command's include starting, reading and writing; eyecite's include none of these.
"""

import argparse
import json
import logging
import os
import resource
import subprocess
import tempfile
import time
import zipfile
from collections import defaultdict
from pathlib import Path
from typing import Any

from eyecite import get_citations, resolve_citations
from eyecite.models import FullCaseCitation
from eyecite.tokenizers import HyperscanTokenizer

Span = tuple[int, int]
Record = dict[str, Any]


def held_out(data: Path) -> dict[str, str]:
    """The opinions that `cargo xtask citations evaluate` uses."""
    opinions: dict[str, str] = {}
    for path in sorted((data / "statutory").glob("*.zip")):
        with zipfile.ZipFile(path) as archive:
            table = json.loads(archive.read(f"{path.stem}-opinion.json"))
        opinions |= {key: row["text"] for key, row in table.items() if sum(key.encode()) % 4 == 0}
    return opinions


def run_eyecite(opinions: dict[str, str]) -> tuple[float, dict[str, list[Span]]]:
    """The time, and the byte spans of the full case citations."""
    tokenizer = HyperscanTokenizer()
    get_citations("1 U.S. 1", tokenizer=tokenizer)  # Compiles the patterns.
    seconds, spans = 0.0, {}
    for key, text in opinions.items():
        started = time.process_time()
        citations = get_citations(text, tokenizer=tokenizer)
        resolve_citations(citations)
        seconds += time.process_time() - started
        cases = [c.span() for c in citations if isinstance(c, FullCaseCitation)]
        spans[key] = [(len(text[:a].encode()), len(text[:b].encode())) for a, b in cases]
    return seconds, spans


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def run_headnote(program: Path, opinions: dict[str, str]) -> tuple[float, dict[str, list[Record]]]:
    """The median time of five runs, and the records."""
    times, records = [], defaultdict(list)
    with tempfile.TemporaryDirectory() as folder:
        source, output = Path(folder, "opinions.jsonl"), Path(folder, "citations.jsonl")
        rows = (json.dumps({"id": k, "text": t}, ensure_ascii=False) for k, t in opinions.items())
        source.write_text("\n".join(rows) + "\n", encoding="utf-8")
        for _ in range(5):
            with output.open("wb") as sink:
                started = children_seconds()
                subprocess.run(
                    [program, "citations", "--format", "jsonl", source],
                    stdout=sink,
                    env=os.environ | {"RAYON_NUM_THREADS": "1"},
                    check=True,
                )
                times.append(children_seconds() - started)
        for line in output.read_bytes().splitlines():
            record = json.loads(line)
            records[record["document"]].append(record)
    return sorted(times)[2], records


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the data folder")
    parser.add_argument("--headnote", type=Path, default=Path("target/release/headnote"))
    arguments = parser.parse_args()
    logging.disable(logging.WARNING)

    opinions = held_out(arguments.data)
    megabytes = sum(len(text.encode()) for text in opinions.values()) / 1e6
    ours, records = run_headnote(arguments.headnote, opinions)
    theirs, spans = run_eyecite(opinions)
    kinds = [
        next((r["kind"] for r in records[key] if r["start"] <= (a + b) // 2 < r["end"]), None)
        for key, cases in spans.items()
        for a, b in cases
    ]
    print(f"{len(opinions)} opinions, {megabytes:.1f} MB")
    print(f"eyecite: {megabytes / theirs:.2f} MB/s")
    print(f"headnote: {megabytes / ours:.1f} MB/s, {theirs / ours:.0f} times as fast")
    print(f"eyecite's full case citations: {len(kinds)}")
    print(f"found: {1 - kinds.count(None) / len(kinds):.2%}")
    print(f"found as a case: {kinds.count('case') / len(kinds):.2%}")


if __name__ == "__main__":
    main()

"""Time and memory to read a bestiary at the limit, in each format: `python -m benchmarks.imports`."""

import csv
import io
import json
import resource
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

from openpyxl import Workbook

from bot.features.library.bestiary import MOST_TEMPLATES, as_templates
from bot.files.sheet_files import read_file
from bot.table.games import GAMES

TRAITS = [f"Trait {letter}" for letter in "ABCDEFGHIJKLMNOPQRSTUVW"]
HEADER = ["Name", "Level", "HP", "AC", "STR", "DEX", "Attack", *TRAITS]


def written(format_: str) -> bytes:
    rows = [
        [f"Beast {n}", n % 9, 5 + n % 40, 10 + n % 8, n % 4, n % 3, "Claw d6 slashing"]
        + [f"text {n} of {trait}" for trait in TRAITS]
        for n in range(MOST_TEMPLATES)
    ]
    if format_ == "JSON":
        return json.dumps([dict(zip(HEADER, row, strict=True)) for row in rows]).encode()
    if format_ == "Markdown":
        return "\n".join(f"|{'|'.join(map(str, row))}|" for row in [HEADER, ["-"] * len(HEADER), *rows]).encode()
    if format_ == "CSV":
        csv.writer(text := io.StringIO()).writerows([HEADER, *rows])
        return text.getvalue().encode()
    book, data = Workbook(), io.BytesIO()
    for row in [HEADER, *rows]:
        book.active.append(row)
    book.save(data)
    return data.getvalue()


def measured(data: bytes) -> str:
    memory, start = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss, time.process_time()
    assert len(as_templates(read_file(data, GAMES["corpses"]).sheets)["corpses"]) == MOST_TEMPLATES
    seconds, added = time.process_time() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - memory
    return f"{len(data) / 1e6:.1f} MB | {seconds:.1f} s | {added // 1024} MB"


if __name__ == "__main__":
    # A process for each task, since peak memory only ever rises.
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        for format_ in ("CSV", "JSON", ".xlsx", "Markdown"):
            print(f"| {format_} | {pool.submit(measured, pool.submit(written, format_).result()).result()} |")

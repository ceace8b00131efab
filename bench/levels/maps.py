#!/usr/bin/env python3
"""Compiles every .map and .map.gz in a folder on one thread, and prints a table of the times.

The folder's peer.tsv gives another compiler's CPU seconds for the same maps, as it does for run.py.
"""

import argparse
import gzip
import json
import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from run import read_peer_seconds

RUNS = 5


def cpu_seconds(command: list[str | Path]) -> float:
    _, status, usage = os.wait4(subprocess.Popen(command).pid, 0)
    if status != 0:
        sys.exit(f"{command[2]} did not compile")
    return float(usage.ru_utime + usage.ru_stime)


def compare(warren: Path, source: Path, scratch: Path) -> float | None:
    """Prints the map's row, and returns our speed over the peer's, if there is a peer."""
    name = source.name.removesuffix(".gz")
    unpacked, report_path = scratch / name, scratch / "report.json"
    data = source.read_bytes()
    unpacked.write_bytes(gzip.decompress(data) if source.suffix == ".gz" else data)
    command: list[str | Path] = [warren, "compile", unpacked, "--output", scratch / "level.wrn"]
    command += ["--threads", "1", "--quiet", "--report", report_path]
    seconds = statistics.median(cpu_seconds(command) for _ in range(RUNS))

    report = json.loads(report_path.read_text())
    peer = read_peer_seconds(source.with_name(name))
    cells = [unpacked.stem, f"{report['triangles']:,}", "yes" if report["sealed"] else "no"]
    cells += [f"{seconds:.2f}", *([f"{peer:.2f}", f"{peer / seconds:.1f}"] if peer else ["", ""])]
    print("|", " | ".join(cells), "|", flush=True)
    return peer / seconds if peer else None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tools", type=Path, help="the folder of warren")
    parser.add_argument("folder", type=Path, help="the folder of the maps and peer.tsv")
    arguments = parser.parse_args()

    print("| Map | Triangles | Sealed | CPU s | Peer's CPU s | Speed / peer |")
    print("| --- | ---: | --- | ---: | ---: | ---: |")
    maps = sorted([*arguments.folder.glob("*.map"), *arguments.folder.glob("*.map.gz")])
    with tempfile.TemporaryDirectory() as scratch:
        speeds = [compare(arguments.tools / "warren", source, Path(scratch)) for source in maps]
    if compared := [speed for speed in speeds if speed]:
        print(f"| Geometric mean | | | | | {statistics.geometric_mean(compared):.1f} |")


if __name__ == "__main__":
    main()

#!/usr/bin/env python3
"""Compiles every mesh under a folder, and prints time, memory, size and tightness as a table.

Beside NAME.obj (or .glb and so on) may lie NAME.seeds.json (or FOLDER.seeds.json), holding
{"seeds": [[x, y, z]]}, and NAME.views.tsv, whose rows are a viewpoint's x, y and z and end with the
share of the triangles that another compiler lists from there. A peer.tsv in the folder gives that
compiler's CPU seconds in the columns level, qbsp_cpu_s and vis_cpu_s. NAME.cameras.tsv (or
FOLDER.cameras.tsv) holds an eye and a direction a row, and its first eye is then the seed.
"""

import argparse
import csv
import json
import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

MESH_SUFFIXES = {".obj", ".glb", ".gltf", ".fbx", ".dae", ".ply", ".stl", ".3ds", ".ifc"}
COLUMNS = {
    "Triangles": ",.0f",
    "Detail": ".2f",
    "Cells": ",.0f",
    "CPU s": ".2f",
    "Peak MB": ".0f",
    "Bytes a triangle": ".0f",
    "Open ms": ".1f",
    "PVS / peer": ".2f",
    "Speed / peer": ".1f",
    "In a view": ",.0f",
    "View µs": ".0f",
    "95th percentile": ".0f",
    "By objects µs": ".0f",
    "Draws": ".0f",
    "Drawn": ",.0f",
}
Row = dict[str, float]


def find_beside(mesh: Path, suffix: str) -> Path | None:
    paths = [mesh.with_name(name + suffix) for name in (mesh.stem, mesh.parent.name)]
    return next((path for path in paths if path.exists()), None)


def read_rows(mesh: Path, suffix: str) -> list[list[str]]:
    path = find_beside(mesh, suffix)
    rows = [line.split() for line in path.read_text().splitlines()] if path else []
    return [row for row in rows if row and row[0][0] in "+-.0123456789"]


def read_peer_seconds(mesh: Path) -> float | None:
    path = mesh.with_name("peer.tsv")
    rows = csv.DictReader(path.read_text().splitlines() if path.exists() else [], delimiter="\t")
    times = {row["level"]: float(row["qbsp_cpu_s"]) + float(row["vis_cpu_s"]) for row in rows}
    return times.get(mesh.stem)


def seed_flags(mesh: Path) -> list[str]:
    if cameras := read_rows(mesh, ".cameras.tsv"):
        return ["--seed=" + ",".join(cameras[0][:3])]
    path = find_beside(mesh, ".seeds.json")
    seeds: list[list[float]] = json.loads(path.read_text())["seeds"] if path else []
    return ["--seed=" + ",".join(map(str, seed)) for seed in seeds]


def look(tools: Path, level: Path, cameras: list[list[str]]) -> Row:
    lines = "\n".join(" ".join(camera) for camera in cameras)
    view: Row = json.loads(
        subprocess.check_output([tools / "warren-bench-view", level], input=lines, text=True)
    )
    if view["without_cell"]:
        print(f"{view['without_cell']:.1%} of the next level's eyes have no cell", file=sys.stderr)
    return view


def measure(tools: Path, mesh: Path, flags: list[str], scratch: Path) -> Row | None:
    level, report_path = scratch / "level.wrn", scratch / "report.json"
    command = [str(tools / "warren"), "compile", str(mesh), "--quiet", "--output", str(level)]
    process = subprocess.Popen([*command, "--report", str(report_path), *seed_flags(mesh), *flags])
    _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        return None
    report = json.loads(report_path.read_text())
    viewpoints = read_rows(mesh, ".views.tsv")
    eyes = [row[:3] for row in viewpoints]
    view = look(tools, level, read_rows(mesh, ".cameras.tsv") or eyes)

    row: Row = {
        "Triangles": report["triangles"],
        "Detail": report["detail_triangles"] / report["triangles"],
        "Cells": report["cells"],
        "CPU s": usage.ru_utime + usage.ru_stime,
        "Peak MB": usage.ru_maxrss / 1024,
        "Bytes a triangle": level.stat().st_size / report["triangles"],
        "Open ms": view["open_ms"],
    }
    if view["view"]:
        row |= {"In a view": view["view"], "View µs": view["view_us"]}
        row |= {"95th percentile": view["view_us_p95"], "By objects µs": view["objects_us"]}
        row |= {"Draws": view["draws"], "Drawn": view["drawn"]}
    if viewpoints:
        share = look(tools, level, eyes)["pvs"] / report["triangles"]
        row["PVS / peer"] = share / statistics.fmean(float(v[-1]) for v in viewpoints)
    if peer_seconds := read_peer_seconds(mesh):
        row["Speed / peer"] = peer_seconds / row["CPU s"]
    return row


def print_row(name: str, row: Row) -> None:
    cells = [format(row[key], spec) if key in row else "" for key, spec in COLUMNS.items()]
    print("|", " | ".join([name, *cells]), "|", flush=True)


def summarise(rows: list[Row]) -> Row:
    """Over the levels that have a peer: the geometric mean of speed, and plain means."""
    compared = [row for row in rows if "Speed / peer" in row and "PVS / peer" in row]
    if not compared:
        return {}
    keys = ["CPU s", "PVS / peer", "View µs"]
    means = {key: statistics.fmean(row[key] for row in compared) for key in keys}
    return means | {"Speed / peer": statistics.geometric_mean(r["Speed / peer"] for r in compared)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tools", type=Path, help="the folder of warren and warren-bench-view")
    parser.add_argument("folder", type=Path, help="searched for meshes")
    parser.add_argument("flags", nargs=argparse.REMAINDER, help="passed to warren compile")
    arguments = parser.parse_args()

    print("|", " | ".join(["Level", *COLUMNS]), "|")
    print("| ---", "| ---: " * len(COLUMNS) + "|")
    rows = []
    with tempfile.TemporaryDirectory() as scratch:
        for mesh in sorted(arguments.folder.rglob("*")):
            if mesh.suffix.lower() not in MESH_SUFFIXES:
                continue
            if row := measure(arguments.tools, mesh, arguments.flags, Path(scratch)):
                print_row(str(mesh.relative_to(arguments.folder).with_suffix("")), row)
                rows.append(row)
    if summary := summarise(rows):
        print_row("Mean", summary)


if __name__ == "__main__":
    main()

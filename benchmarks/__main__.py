"""Run every benchmark, or those named, and print one table."""

import importlib
import pkgutil
import sys

from rich.console import Console
from rich.table import Table

import benchmarks

table = Table("Work", "Matinee", "Beside", "Target", "Met", show_lines=True)
names = sys.argv[1:] or [found.name for found in pkgutil.iter_modules(benchmarks.__path__) if found.name != "__main__"]
for name in names:
    if run := getattr(importlib.import_module(f"benchmarks.{name}"), "run", None):
        print(f"Running {name}…", file=sys.stderr)
        for figure in run():
            met = {True: "yes", False: "NO", None: ""}[figure.met]
            table.add_row(figure.work, figure.ours, figure.beside, figure.target, met)
Console(markup=False).print(table)

import argparse
import os
import platform

from benchmarks import fitting, labs, run_all, scaling

PARTS = {"labs": labs, "fit": fitting, "scaling": scaling, "run-all": run_all}

parser = argparse.ArgumentParser("benchmark", description="Print each table as Markdown.")
parser.add_argument("--only", choices=list(PARTS), help="measure one part")
only = parser.parse_args().only
print(f"Python {platform.python_version()} on {platform.system()}, {os.cpu_count()} cores")
for name in [only] if only else PARTS:
    rows = PARTS[name].measure()
    heads = next(rows)
    print(f"\n| {' | '.join(heads)} |\n|---|{'--:|' * (len(heads) - 1)}")
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)

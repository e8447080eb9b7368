"""Our solver beside pydfs-lineup-optimizer and draftfast: python -m benchmarks.lineups SALARY_FILE...

Each is timed from a file already read to 150 lineups by the file's own averages.
"""

import json
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.timing import SIXTHMAN, row, run_process, table

PEERS = {"pydfs-lineup-optimizer": "3.6.1", "draftfast": "3.12.5"}
COUNT = 150
REQUESTS = {"plain": (1.0, 1), "40% exposure, 3 different": (0.4, 3)}


def install(peer: str, folder: Path) -> Path:
    python, uv = folder / peer / "bin" / "python", [sys.executable, "-m", "uv", "--quiet"]
    subprocess.run([*uv, "venv", "--python", sys.executable, folder / peer], check=True)
    subprocess.run([*uv, "pip", "install", "--python", python, f"{peer}=={PEERS[peer]}"], check=True)
    return python


def main() -> None:
    with TemporaryDirectory() as folder:
        pythons = {peer: install(peer, Path(folder)) for peer in PEERS}
        table(f"{COUNT} lineups: seconds (total points)", "Slate", "Request", "Sixth Man", *PEERS, "× the faster")
        for file in map(Path, sys.argv[1:]):
            for name, (exposure, different) in REQUESTS.items():
                options = ["--count", COUNT, "--max-exposure", 100 * exposure, "--min-different", different]
                ours = json.loads(
                    run_process([SIXTHMAN, "lineups", file, "--projections", "site", "--json", *options], {})[2]
                )
                results = [{"seconds": ours["solve_seconds"], "totals": [one["projection"] for one in ours["lineups"]]}]
                for peer, python in pythons.items():
                    script = Path(__file__).with_name("peer_lineups.py")
                    results.append(
                        json.loads(run_process([python, "-P", script, peer, file, COUNT, exposure, different], {})[2])
                    )
                cells = (f"{one['seconds']:.3g} ({sum(one['totals']):,.2f})" for one in results)
                lead = min(one["seconds"] for one in results[1:]) / results[0]["seconds"]
                row(f"{len(file.read_text().splitlines()) - 1} players", name, *cells, f"{lead:.0f}")


if __name__ == "__main__":
    main()

"""Runs molscrabble from a checkout, with nothing but Python and pip.

    python3 run.py [--port 8000]   serve
    python3 run.py --room          serve the network, and open the browser
    python3 run.py test            run the tests
    python3 run.py check H2O       any other `molscrabble` command

On Windows, write `py` for `python3`.
The first run installs the pinned packages into .venv; later ones need no network.
"""

import hashlib
import os
import platform
import signal
import subprocess
import sys
import sysconfig
from pathlib import Path

ROOT = Path(__file__).resolve().parent
PROGRAMS = ROOT / ".venv" / ("Scripts" if os.name == "nt" else "bin")


def check_python() -> None:
    """Exits with the cause if RDKit can't run on this Python. pip would only fail to find it."""
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("molscrabble needs Python 3.11 or later.")
    if sysconfig.get_platform() in ("win32", "win-arm64"):
        sys.exit('On Windows, RDKit needs the Python whose installer is marked "64-bit".')
    if (platform.system(), platform.machine()) == ("Darwin", "x86_64") and sys.version_info >= (
        3,
        15,
    ):
        sys.exit("On an Intel Mac, RDKit needs Python 3.11 to 3.14.")


def install(extra: str) -> None:
    pins = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    digest = hashlib.sha256(pins + bytes(ROOT) + extra.encode()).hexdigest()
    stamp = PROGRAMS.parent / f"installed-{digest[:12]}"
    if stamp.exists():
        return
    print("Installing into .venv. This takes a minute, once.", file=sys.stderr)
    pip = (PROGRAMS / "python", "-m", "pip", "install", "--quiet", "--disable-pip-version-check")
    try:
        subprocess.run([sys.executable, "-m", "venv", PROGRAMS.parent], check=True)
        subprocess.run([*pip, "-c", "constraints.txt", "-e", f".{extra}"], cwd=ROOT, check=True)
    except subprocess.CalledProcessError:
        sys.exit("The installation failed; the cause is above.")
    stamp.touch()


def main(arguments: list[str]) -> None:
    check_python()
    if arguments[:1] == ["test"]:
        install("[test]")
        os.chdir(ROOT)
        cores = ("--numprocesses=auto", "--maxprocesses=4", "--dist=worksteal")
        command = [str(PROGRAMS / "pytest"), *cores, *arguments[1:]]
    else:
        install("")
        serves = not arguments or arguments[0].startswith("-")
        command = [str(PROGRAMS / "molscrabble"), *(["serve"] if serves else []), *arguments]
    if os.name == "nt":  # where exec would hand the console back while the command still ran
        for key in (signal.SIGINT, signal.SIGBREAK):  # type: ignore[attr-defined]
            signal.signal(key, lambda *_: None)  # the command gets the key too, and then ends
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)


if __name__ == "__main__":
    main(sys.argv[1:])

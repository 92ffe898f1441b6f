"""What a part is told."""

from dataclasses import dataclass
from pathlib import Path

HOME = Path(__file__).parent
PROJECT = HOME.parent
PROGRAMS = PROJECT / "crates/deviate/tests/programs"
PEERS = HOME / "node_modules"


@dataclass(frozen=True)
class Settings:
    binary: Path
    shared: Path
    browser: Path
    out: Path
    apps_home: Path
    jobs: int
    # Left out, each of these takes the value that the part's target is stated for.
    seeds: list[int] | None
    seconds: int | None
    repeats: int | None
    only: list[str] | None

    @property
    def is_trial(self) -> bool:
        return any((self.seeds, self.seconds, self.repeats, self.only))

    @property
    def first_seed(self) -> int:
        return self.seeds[0] if self.seeds else 1

"""Sample rule texts. They are model-written examples, not real policy, and their titles say so."""

from pathlib import Path


def sample_rules() -> list[Path]:
    return sorted(Path(__file__).parent.glob("*.txt"))

"""The sample papers that a first start offers. They are model-written, and their titles say so."""

from pathlib import Path


def sample_papers() -> list[Path]:
    return sorted(Path(__file__).with_name("papers").glob("*.md"))

"""Where the kit is installed. Nothing else counts folders upward from its own file."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
ROOT = PACKAGE.parent  # a checkout, or site-packages
SHIPPED = ROOT / "assignments"

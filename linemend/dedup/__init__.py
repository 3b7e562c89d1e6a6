"""Drops the near-copies from a corpus. Importing this needs the `dedup` extra."""

from linemend._support.extras import require

require("dedup", "pyarrow", "scipy")

from linemend.dedup.choosing import Choice, Drop, deduplicate  # noqa: E402

__all__ = ["Choice", "Drop", "deduplicate"]

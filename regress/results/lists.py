"""R's list without names."""

from typing import Any

from regress.results.display import console_text


class PlainList(list[Any]):
    """A list that prints part by part, as R's does, even when each part is one number."""

    def __repr__(self) -> str:
        tags = [f"[[{i}]]" for i in range(1, len(self) + 1)]
        parts = (
            f"{tag}\n{console_text(part, tag)}\n" for tag, part in zip(tags, self, strict=True)
        )
        return "\n".join(parts) or "list()"

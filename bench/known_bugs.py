"""Tells whether a finding is one of the four real bugs in the shared folder's `apps/README.md`."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass

from bench import deviate
from bench.deviate import Json

TYPING = re.compile(r'(?:fill|type) (?P<target>.*) (?P<value>"(?:[^"\\]|\\.)*")')


@dataclass(frozen=True)
class Bug:
    """`field` and `error` are patterns for the stray's target, and for the problem's message and detail."""

    flow: str
    field: str
    is_trigger: Callable[[str], bool]
    error: str

    def explains(self, finding: Json) -> bool:
        problem = finding["problem"]
        typings = filter(None, map(TYPING.fullmatch, deviate.strays(finding)))
        return (
            problem["check"] == "server-error"
            and bool(re.search(self.error, f"{problem['message']}\n{problem['detail']}", re.DOTALL))
            and any(
                re.search(self.field, typing["target"], re.IGNORECASE) and self.is_trigger(json.loads(typing["value"]))
                for typing in typings
            )
        )


def is_punctuation(value: str) -> bool:
    return bool(value.strip()) and not any(character.isalnum() for character in value)


def is_in_year_one(value: str) -> bool:
    return bool(re.search(r"(?<!\d)00+1", value))


BUGS = {
    "oscar": Bug("category", '"Name', is_punctuation, "/categories/.*HTTP 500"),
    "wagtail": Bug("search", "search", lambda value: '"' in value, "/admin/.*HTTP 500"),
    "cartridge": Bug("products", "search", lambda value: len(value.split()) >= 16, "/admin/.*HTTP 500"),
    # Trac gives 500 for validation errors too, but those name no exception.
    "trac": Bug("timeline", "from", is_in_year_one, "/timeline.*HTTP 500.*OverflowError"),
}

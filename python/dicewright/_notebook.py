"""A report as a notebook shows it."""

from base64 import b64encode
from collections.abc import Mapping
from html import escape
from typing import Any


def page(text: str, fields: Mapping[str, Any], picture: bytes | None) -> str:
    """Its verdict, its picture, a table of its main figures, and the rest of its text."""
    verdict, _, rest = text.partition("\n")
    figures = [
        (name, value) for name, value in fields.items() if isinstance(value, str | int | float)
    ]
    figures += [(goal["goal"], goal["value"]) for goal in fields.get("goals", [])]
    rows = "".join(
        f"<tr><th>{escape(name)}</th><td>{escape(_figure(value))}</td></tr>"
        for name, value in figures
        if name != "format"
    )
    table = f"<table>{rows}</table>" if rows else ""
    return f"<p>{escape(verdict)}</p>{_image(picture)}{table}<pre>{escape(rest.strip())}</pre>"


def _figure(value: object) -> str:
    return f"{value:,}" if type(value) is int else str(value)


def _image(picture: bytes | None) -> str:
    if not picture:
        return ""
    if picture.startswith(b"<svg"):
        fitted = picture.decode().replace("<svg", '<svg style="max-width:100%;height:auto"', 1)
        return f'<div style="max-width:640px">{fitted}</div>'
    source = f"data:image/png;base64,{b64encode(picture).decode()}"
    return f'<img width="640" alt="The dice" src="{source}">'

"""Answers on standard output, as JSON or as text."""

import json
import re
from dataclasses import is_dataclass
from datetime import date, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any

import typer

from bot.cards.card import Card
from engine.core.clock import NEW_YORK
from engine.store.files import replacing

if TYPE_CHECKING:
    import pandas as pd


def print_json(answer: Any) -> None:
    typer.echo(json.dumps(_jsonable(answer), ensure_ascii=False))


def write_forecasts(forecasts: "pd.DataFrame", out: Path) -> None:
    with replacing(out) as draft:
        forecasts.to_parquet(draft, index=False)
    typer.echo(f"Wrote {len(forecasts):,} rows to {out}.")


def print_card(card: Card, chart_file: Path | None = None) -> None:
    blocks = [[typer.style(_text(card.title), bold=True, fg="yellow"), *map(_text, card.lines)]]
    blocks += [
        [typer.style(_text(heading), bold=True), *(f"  {_text(part)}" for line in lines for part in line.split("\n"))]
        for heading, lines in card.sections.items()
        if lines
    ]
    if card.footer:
        blocks.append([typer.style(card.footer, dim=True)])
    typer.echo("\n\n".join("\n".join(block) for block in blocks))
    save_chart(card, chart_file)


def show(answer: Any, card: Card, as_json: bool, chart_file: Path | None = None) -> None:
    if as_json:
        print_json(answer)
        save_chart(card, chart_file)
    else:
        print_card(card, chart_file)


def save_chart(card: Card, chart_file: Path | None) -> None:
    if chart_file and card.chart:
        chart_file.write_bytes(card.chart.png())


def print_figures(ours: dict[str, Any], published: dict[str, Any], as_json: bool) -> None:
    if as_json:
        print_json(ours)
        return
    rows = [("", "ours", "published" if published else "")]
    rows += [(name, _figure(value), _figure(published.get(name, ""))) for name, value in ours.items()]
    widths = [max(len(row[column]) for row in rows) for column in (0, 1)]
    typer.echo("\n".join(f"{name:{widths[0]}}  {own:>{widths[1]}}  {theirs}".rstrip() for name, own, theirs in rows))


def _figure(value: Any) -> str:
    return f"{value:.5g}" if isinstance(value, float) else str(value)


def _text(marked: str) -> str:
    def eastern(tag: re.Match[str]) -> str:
        when = datetime.fromtimestamp(int(tag[1]), NEW_YORK)
        clock = f"{when:%I:%M %p} ET".lstrip("0")
        return clock if tag[2] == "t" else f"{when:%a %b} {when.day}, {clock}"

    text = re.sub(r"(?<!\\)<t:(\d+):(\w)>", eastern, re.sub(r"[\x00-\x1f\x7f-\x9f\u200b]", "", marked))
    text = re.sub(r"(?<!\\)\*\*(.+?)\*\*", lambda bold: typer.style(bold[1], bold=True), text)
    return re.sub(r"\\(.)", r"\1", text)


def _jsonable(value: Any) -> Any:
    if is_dataclass(value):
        return _jsonable(vars(value))
    if isinstance(value, dict):
        return {key: _jsonable(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_jsonable(item) for item in value]
    if isinstance(value, date):
        return value.isoformat()
    if hasattr(value, "item"):
        return _jsonable(value.item())
    if isinstance(value, float):
        return None if value != value else round(value, 4) if abs(value) >= 0.01 else float(f"{value:.3g}")
    return value

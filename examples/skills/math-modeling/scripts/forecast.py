"""Forecasts one column of a CSV file with the model that did best in a backtest. Writes forecast.json."""

import argparse
import csv
import io
import json
import math
import re
import sys
from pathlib import Path
from statistics import fmean

MIN_PERIODS = 8
MAX_BACKTESTS = 24
TOTAL = re.compile(r"(grand |sub)?total|sum$|[合总小]计", re.IGNORECASE)


def last_value(values: list[float], horizon: int, _season: int) -> list[float]:
    return [values[-1]] * horizon


def trend(values: list[float], horizon: int, _season: int) -> list[float]:
    return seasonal_trend(values, horizon, 1)


def seasonal_trend(values: list[float], horizon: int, season: int) -> list[float]:
    """Least squares with one slope, and one level for each period of the season."""
    groups = [range(start, len(values), season) for start in range(season)]
    centres = [(fmean(group), fmean(values[t] for t in group)) for group in groups]
    offsets = [(t - centres[t % season][0], value - centres[t % season][1]) for t, value in enumerate(values)]
    slope = sum(x * y for x, y in offsets) / sum(x * x for x, _ in offsets)
    future = range(len(values), len(values) + horizon)
    return [centres[t % season][1] + slope * (t - centres[t % season][0]) for t in future]


def backtest(model, values: list[float], horizon: int, season: int, first: int) -> float:
    """The root mean square error of forecasts that saw only the periods before them."""
    errors = [
        actual - predicted
        for cut in range(first, len(values))
        for actual, predicted in zip(values[cut:], model(values[:cut], horizon, season))
    ]
    return math.sqrt(fmean(error * error for error in errors))


def read_rows(path: str) -> list[list[str]]:
    try:
        text = Path(path).read_text(encoding="utf-8-sig")
    except (OSError, UnicodeDecodeError) as error:
        sys.exit(f"Cannot read {path} as UTF-8: {error}")
    rows = csv.reader(io.StringIO(text), delimiter=max("\t;,", key=text.count))
    return [[cell.strip() for cell in row] for row in rows if "".join(row).strip()]


def in_time_order(rows: list[list[str]]) -> list[list[str]]:
    """Sorts rows that start with a date such as 2026-03, as exports often put the newest first."""
    if not all(re.match(r"\d{4}[-/.年]\d", row[0]) for row in rows):
        return rows
    return sorted(rows, key=lambda row: [int(part) for part in re.findall(r"\d+", row[0])])


def read_column(path: str, column: str) -> list[float]:
    rows = read_rows(path)
    # Titles may stand above the header.
    headers = (at for at, row in enumerate(rows) if column.lower() in map(str.lower, row))
    top = next(headers, None)
    if top is None:
        sys.exit(f"There is no column {column}. The file starts with: {rows[:2]}")
    names = [name.lower() for name in rows[top]]
    periods = [row for row in rows[top + 1 :] if not TOTAL.match(row[0])]
    values = []
    for row in in_time_order(periods) if names[0] != column.lower() else periods:
        try:
            value = float(row[names.index(column.lower())])
        except (ValueError, IndexError):
            value = math.nan
        if not math.isfinite(value) or any(row[len(names) :]):
            sys.exit(f"This row has no plain number under {column}: {row}")
        values.append(value)
    return values


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file")
    parser.add_argument("--column", required=True)
    parser.add_argument("--horizon", type=int, default=3, help="periods to forecast")
    parser.add_argument("--season", type=int, default=1, help="periods in one cycle, such as 12 for months")
    args = parser.parse_args()
    values = read_column(args.file, args.column)
    if len(values) < MIN_PERIODS or args.horizon < 1:
        sys.exit(f"A forecast needs at least {MIN_PERIODS} periods of history and a horizon of at least 1.")

    models = {"last-value": last_value, "trend": trend}
    first = max(len(values) * 2 // 3, len(values) - MAX_BACKTESTS)
    if args.season > 1 and len(values) >= 2 * args.season:
        models["seasonal-trend"] = seasonal_trend
        first = max(first, args.season + 1)
    errors = {name: backtest(model, values, args.horizon, args.season, first) for name, model in models.items()}
    best = min(errors, key=errors.__getitem__)
    margin = 2 * errors[best]
    result = {
        "model": best,
        "backtest_rmse": {name: round(error, 4) for name, error in errors.items()},
        "forecast": [
            {"value": round(value, 4), "low": round(value - margin, 4), "high": round(value + margin, 4)}
            for value in models[best](values, args.horizon, args.season)
        ],
    }
    Path("forecast.json").write_text(json.dumps(result, indent=2) + "\n", encoding="utf-8")
    print(json.dumps(result))


if __name__ == "__main__":
    main()

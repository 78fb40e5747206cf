"""Forecasts one column of a CSV file with the model that did best in a backtest. Writes forecast.json."""

import argparse
import csv
import json
import math
import sys
from pathlib import Path
from statistics import fmean

MIN_PERIODS = 8
MAX_BACKTESTS = 24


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


def read_column(path: str, column: str) -> list[float]:
    try:
        with open(path, encoding="utf-8-sig", newline="") as file:
            header, *rows = [row for row in csv.reader(file) if "".join(row).strip()] or [[]]
    except (OSError, UnicodeDecodeError) as error:
        sys.exit(f"Cannot read {path} as UTF-8: {error}")
    names = [name.strip() for name in header]
    if column not in names:
        sys.exit(f"There is no column {column}. The columns are: {', '.join(names)}.")
    values = []
    for number, row in enumerate(rows, start=2):
        try:
            value = float(row[names.index(column)])
        except (ValueError, IndexError):
            value = math.nan
        if not math.isfinite(value) or len(row) > len(names):
            sys.exit(f"Row {number} has no plain number under {column}: {row}")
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

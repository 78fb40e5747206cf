"""Writes a trimmed copy of a CSV file without blank or repeated rows, and prints a profile of its columns."""

import argparse
import csv
import json
import re
import sys
from statistics import quantiles

MISSING = {"", "n/a", "#n/a", "null", "-"}
NUMBER = re.compile(r"[-+]?\d+(\.\d+)?")


def profile(cells: list[str]) -> dict:
    present = [cell for cell in cells if cell.lower() not in MISSING]
    found: dict = {"missing": len(cells) - len(present), "distinct": len(set(present))}
    numbers = [float(cell) for cell in present if NUMBER.fullmatch(cell)]
    if len(numbers) >= 4 and 2 * len(numbers) > len(present):
        low, _, high = quantiles(numbers, method="inclusive")
        reach = 3 * (high - low)
        found["outliers"] = [number for number in numbers if not low - reach <= number <= high + reach][:20]
        found["not_numbers"] = [cell for cell in present if not NUMBER.fullmatch(cell)][:20]
    return found


def clean(source: str, target: str, keep_duplicates: bool) -> dict:
    with open(source, encoding="utf-8-sig", newline="") as file:
        delimiter = max(",;\t", key=file.read(4096).strip().partition("\n")[0].count)
        file.seek(0)
        table = [[cell.strip() for cell in row] for row in csv.reader(file, delimiter=delimiter)]
    header, *rows = [row for row in table if any(row)] or sys.exit(f"{source} is empty.")
    for row in rows:
        if any(row[len(header) :]):
            sys.exit(f"This row has more cells than the header: {row}")
    padded = [tuple((row + [""] * len(header))[: len(header)]) for row in rows]
    kept = padded if keep_duplicates else list(dict.fromkeys(padded))
    with open(target, "x", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([header, *kept])
    columns = {name: profile([row[index] for row in kept]) for index, name in enumerate(header)}
    return {"rows": len(kept), "duplicates_dropped": len(rows) - len(kept), "columns": columns}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source")
    parser.add_argument("target", help="a file that does not exist yet")
    parser.add_argument("--keep-duplicates", action="store_true")
    args = parser.parse_args()
    try:
        print(json.dumps(clean(args.source, args.target, args.keep_duplicates), ensure_ascii=False))
    except UnicodeDecodeError:
        sys.exit(f"{args.source} is not valid UTF-8.")
    except OSError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()

#!/usr/bin/env python3
"""Fits a 2x2 between subjects, such as `factorial`, with statsmodels: analyse.py EXPORT-FOLDER [COLUMN...]

It prints what the report does, by the method in docs/statistics.md, if seats alternate and the study is not
tiny. A figure that the data cannot give is NaN. Copy it for your own models.
"""

import json
import sys
from collections import Counter
from pathlib import Path

import pandas  # type: ignore
from scipy import stats  # type: ignore
from statsmodels.formula.api import ols  # type: ignore

EFFECTS = ["A", "B", "A:B"]


def analyse(games: pandas.DataFrame, column: str) -> pandas.DataFrame:
    games = games.dropna(subset=[column])

    def fit(rows: pandas.DataFrame) -> pandas.Series:
        fitted = None if rows.empty else ols(f"Q('{column}') ~ A * B + C(block)", rows).fit()
        if fitted is None or fitted.model.rank < len(fitted.params):
            return pandas.Series(float("nan"), EFFECTS)
        return fitted.params[EFFECTS]

    estimate = fit(games)

    def jackknife(groups: Counter[frozenset[int]]) -> pandas.Series:
        return sum((fit(games.drop(index=list(rows))) - estimate) ** 2 for rows in groups.elements())

    # Leave out each subject's games, from both sides. That counts a pair's games twice.
    sides = games[["subject", "partner_subject"]]
    seats = sides.stack().dropna().droplevel(1)
    met = sides.dropna().apply(frozenset, axis=1)
    subjects = Counter(frozenset(seats.index[seats == code]) for code in set(seats))
    pairs = Counter(frozenset(met.index[met == pair]) for pair in set(met))
    subjects, pairs = subjects - pairs, pairs - subjects

    twice, count = jackknife(subjects), subjects.total()
    se = ((twice - jackknife(pairs)).clip(lower=twice / 2) * (count - 1) / count) ** 0.5
    # Small cells leave fewer degrees of freedom (Welch and Satterthwaite).
    cells = games.groupby(["A", "B"]).ngroup()
    sizes = pandas.Series([cell for rows in subjects.elements() for cell in set(cells[list(rows)])]).value_counts()
    freedom = (1 / sizes).sum() ** 2 / (1 / sizes**2 / (sizes - 1)).sum()
    t = stats.t(min(count - 4, round(freedom, 9) // 1))
    return pandas.DataFrame({"estimate": estimate, "se": se, "low": estimate - t.ppf(0.975) * se,
                             "high": estimate + t.ppf(0.975) * se, "p": 2 * t.sf(abs(estimate / se))})


def read_levels(folder: str) -> dict[str, str]:
    """Each factor's second level, which is compared with its first."""
    variables = json.loads(Path(folder, "report.json").read_text(encoding="utf-8"))["variables"]
    effects = variables[0]["effects"] if variables else []
    if [len(effect["levels"]) for effect in effects] != [1, 1, 2]:
        sys.exit("This script needs two factors of two levels, and games in each cell. Adapt a copy.")
    return dict(effects[-1]["levels"])


def read_games(folder: str) -> pandas.DataFrame:
    path = Path(folder, "subject_games.csv")
    games = pandas.read_csv(path, keep_default_na=False, na_values=[""])
    texts = pandas.read_csv(path, keep_default_na=False, dtype=str)
    # Coded -1/2 and 1/2, each factor's coefficient is its main effect.
    for term, (factor, level) in zip("AB", read_levels(folder).items()):
        games[term] = (texts[f"factor_{factor}" if f"factor_{factor}" in texts else factor] == level) - 0.5
        if games.groupby("subject")[term].nunique().max() > 1:
            sys.exit(f"This script needs factors between subjects, and {factor} varies within. Adapt a copy.")
    games["block"] = texts.game_name + "/" + texts.seat
    return games[games.analysed == 1]


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    data = read_games(sys.argv[1])
    if data.simulated.any():
        print("Simulated people took part: these figures do not show what real people do.")
    for letter, (name, second) in zip("AB", read_levels(sys.argv[1]).items()):
        print(f"{letter} is {name}: {second} less the other level")
    for name in sys.argv[2:] or ["score", "reliability", *data.filter(regex="^q_")]:
        print(f"\n{name}\n{analyse(data, name).round(4)}")

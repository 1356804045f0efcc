"""Tournaments and studies that a release stopped half-way are carried on to their end."""
import csv
import hashlib
import pathlib
import shutil
import tempfile
import unittest

from program import FIXTURES, json_lines, run, serving



def rows(path):
    with path.open(encoding="utf-8-sig", newline="") as text:
        return list(csv.DictReader(text))


class StoppedRuns:
    """A subclass names its fixtures, and gives what its release made of the whole tournament."""

    def setUp(self):
        self.folder = pathlib.Path(self.enterContext(tempfile.TemporaryDirectory()))
        shutil.copytree(FIXTURES / self.release, self.folder, dirs_exist_ok=True)

    def test_a_tournament_resumes_to_the_same_games(self):
        command = f"tournament {self.tournament} --games 20 --out tournament --json"
        [result] = json_lines(self.folder, *command.split())
        self.assertEqual((result["seed"], result["games"]), (3, self.games))
        self.assertAlmostEqual(result["standings"][0]["mean_score"], self.best_mean)
        lines = run(self.folder, "records", "tournament").stdout.splitlines(keepends=True)
        played = "".join(line for line in lines if not line.startswith('{"type":"start'))
        self.assertEqual(hashlib.sha256(played.encode()).hexdigest(), self.records_sha256)

    def test_a_study_carries_on_and_keeps_what_it_had(self):
        study = self.folder / "study"
        with serving(study, "study.toml", *self.serve_flags) as (_, started):
            [result] = json_lines(study, "lab", "rehearse", "study.toml", "--server",
                                  started["address"], "--seed", "1", "--json")
        self.assertEqual(result["finished"], 6)
        json_lines(study, "export", "study-rehearsal.db", "--out", "data", "--json")
        self.assertEqual({row["games"] for row in rows(study / "data/subjects.csv")}, {"2"})
        self.assertEqual({row["finished"] for row in rows(study / "data/games.csv")}, {"1"})

        for table in study.glob("*.csv"):
            before = rows(table)
            after = [{column: row[column] for column in before[0]}
                     for row in rows(study / "data" / table.name)]
            self.assertEqual([row for row in before if row not in after], [])


class OfRelease10(StoppedRuns, unittest.TestCase):
    release = "release"
    tournament = "--agents fair tit-for-tat defector random --scenarios co-dependent one-sided"
    games, best_mean = 480, 216.3958333
    records_sha256 = "e9fadf4cdf45e97b925bff524d60b3eee0868ddee13442b329b9789846e88b11"
    serve_flags = ["--accept-changed-agents"]  # Its subjects face PAL.

    def test_a_run_of_agents_whose_play_has_changed_still_reports(self):
        [result] = json_lines(self.folder, "report", "pal-tournament", "--json")
        self.assertEqual(result["games"], 2)
        self.assertEqual(result["standings"][0]["mean_score"], 252.5)


class OfRelease11(StoppedRuns, unittest.TestCase):
    release = "release-1.1"
    tournament = ("--agents fair tit-for-tat mine=random defector --self-play"
                  " --scenarios co-dependent generated:one-sided --generated-boards 2")
    games, best_mean = 960, 217.75
    records_sha256 = "e3edf8c740fe6e75bc8c92ba7e860e8ea55747dcecfd1935d511bcdf2b924779"
    serve_flags = []

    def test_a_tournament_never_mixes_two_versions_of_an_agent(self):
        [result] = json_lines(self.folder, "report", "pal-tournament", "--json")
        self.assertEqual(result["games"], 34)
        command = ("tournament --agents pal sim fair --scenarios co-dependent --games 10"
                   " --out pal-tournament").split()
        refused = run(self.folder, *command)
        self.assertEqual(refused.returncode, 2)
        self.assertIn("--replace pal sim", refused.stderr)
        self.assertEqual(run(self.folder, *command, "--replace", "pal", "sim").returncode, 0)

    def test_a_study_never_mixes_two_versions_of_an_agent_unrecorded(self):
        study = self.folder / "pal-study"
        refused = run(study, "lab", "serve", "study.toml", "--rehearsal", "--port", "0")
        self.assertIn("pal played differently", refused.stderr)
        with serving(study, "study.toml", "--accept-changed-agents"):
            pass
        json_lines(study, "export", "study-rehearsal.db", "--out", "data", "--json")
        self.assertEqual([row["changes"] for row in rows(study / "data/versions.csv")][1:],
                         ["agent.pal"])


if __name__ == "__main__":
    unittest.main()

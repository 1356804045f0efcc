"""Uses the monitor page in Chromium, against a server with two scripted subjects.

Usage: monitor_test.py PATH-TO-TRAILS. With MONITOR_SCREENSHOT set, it saves a picture there.
"""

import csv
import io
import json
import os
import shutil
import subprocess
import sys
import tempfile
import unittest
import zipfile
from pathlib import Path

from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import WebDriverWait

TRAILS = sys.argv.pop(1)
MARKUP = "<img src=x onerror=alert(1)><b>bold</b>"
STUDY = """
version = 1
name = "<i>Monitored</i>"
subjects = 3
tutorial = false
consent.text = "May we?"
time_limits.propose = 600
payment = { currency = "USD", show_up = 5, per_point = 0.01, aborted_points = 100 }
conditions = [{ name = "people", board = "co-dependent", partner = "person", chat = true }]
"""

# A subject's client in a few lines, which also shows that a browser can speak the protocol.
SUBJECT = """
const [code, done] = arguments;
const subject = ((window.subjectsByCode ??= {})[code] = { heard: [], id: 0 });
subject.socket = new WebSocket(`ws://${location.host}/play`);
subject.send = (message) => subject.socket.send(JSON.stringify({ ...message, id: ++subject.id }));
subject.socket.onopen = () => {
  subject.socket.send(JSON.stringify({ type: "hello", protocol: 1, code, device: code + code }));
  subject.send({ type: "consent", page: 0, agree: true });
};
subject.socket.onmessage = (message) => {
  subject.heard.push(JSON.parse(message.data));
  if (subject.heard.at(-1).type === "ack") done();
};
"""


class MonitorTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (self.folder / "study.toml").write_text(STUDY)
        command = [TRAILS, "lab", "serve", self.folder / "study.toml", "--port", "0", "--json"]
        self.server = self.enterContext(subprocess.Popen(command, stdout=subprocess.PIPE))
        self.addCleanup(self.server.terminate)
        self.announced = json.loads(self.server.stdout.readline())

        options = webdriver.ChromeOptions()
        for flag in ("--headless", "--window-size=1280,900", "--disable-background-networking"):
            options.add_argument(flag)
        if os.geteuid() == 0:
            options.add_argument("--no-sandbox")
        options.add_experimental_option("prefs", {"download.default_directory": str(self.folder)})
        self.browser = webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)
        self.addCleanup(self.browser.quit)

    def until(self, holds):
        stale = [StaleElementReferenceException]
        WebDriverWait(self.browser, 60, 0.05, stale).until(lambda _: holds())

    def find(self, selector):
        return self.browser.find_element(By.CSS_SELECTOR, selector)

    def shows(self, selector, text):
        self.until(lambda: text in self.find(selector).text)

    def press(self, code, command):
        self.find(f"[id='{code}'] .{command}").click()
        if command != "more_time":
            self.browser.switch_to.alert.accept()

    def latest(self, code, kind):
        heard = self.browser.execute_script("return subjectsByCode[arguments[0]].heard", code)
        return [message for message in heard if message["type"] == kind][-1]

    def test_a_session(self):
        first, second, absent = self.announced["codes"]
        self.browser.get(f"http://{self.announced['address']}/#wrong")
        self.shows("#trouble", "token")
        self.assertNotIn(first, self.browser.page_source)

        self.browser.get(self.announced["monitor"])
        self.shows(f"[id='{absent}']", "not arrived")
        self.assertEqual(self.find("#study").text, "<i>Monitored</i>")
        self.browser.execute_async_script(SUBJECT, first)
        self.shows(f"[id='{first}']", "waiting for a partner")
        self.browser.execute_async_script(SUBJECT, second)
        self.shows(f"[id='{first}']", "deciding (proposal")
        self.until(lambda: len(self.browser.find_elements(By.CSS_SELECTOR, ".square")) == 35)

        for text in (MARKUP, "=1+1", "שלום!"):
            chat = {"type": "chat", "page": 2, "text": text}
            self.browser.execute_script("subjectsByCode[arguments[0]].send(arguments[1])", second, chat)
        self.shows("#games", "שלום!")
        self.shows("#games", MARKUP)
        self.assertEqual(self.browser.find_elements(By.CSS_SELECTOR, "img, i, .chat b"), [])

        self.find("#pause").click()
        self.until(lambda: self.latest(first, "game")["paused"])
        left = self.latest(first, "game")["ms_left"]
        self.press(first, "more_time")
        self.until(lambda: self.latest(first, "game")["ms_left"] == left + 60_000)
        self.find("#more-time").click()
        self.until(lambda: self.latest(first, "game")["ms_left"] == left + 120_000)
        self.shows("#pause", "Resume")
        if "MONITOR_SCREENSHOT" in os.environ:
            self.browser.save_screenshot(os.environ["MONITOR_SCREENSHOT"])
        self.find("#pause").click()
        self.until(lambda: not self.latest(first, "game")["paused"])

        self.press(first, "move_on")
        self.until(lambda: self.latest(second, "game")["awaited"])
        self.browser.execute_script("subjectsByCode[arguments[0]].socket.close()", first)
        self.shows(f"[id='{first}']", "lost")
        self.press(first, "remove")
        self.shows(f"[id='{second}']", "partner left")
        self.shows(f"[id='{second}']", "6.00 USD")

        self.find("#download").click()
        archive = self.folder / "study-data.zip"
        self.until(lambda: zipfile.is_zipfile(archive))
        with zipfile.ZipFile(archive) as data:
            self.assertIn("records/game-00001.jsonl", data.namelist())
            tables = {
                name: list(csv.reader(io.StringIO(data.read(name).decode("utf-8-sig"), newline="")))
                for name in data.namelist()
                if name.endswith(".csv")
            }
        self.assertEqual([row[-1] for row in tables["chat.csv"][1:]], [MARKUP, "'=1+1", "שלום!"])
        explained = {(file, column) for file, column, _ in tables.pop("codebook.csv")[1:]}
        self.assertEqual(explained, {(name, column) for name in tables for column in tables[name][0]})
        for name, rows in tables.items():
            self.assertEqual({len(row) for row in rows}, {len(rows[0])}, name)

        self.press(first, "erase")
        self.shows(f"[id='{first}']", "erased")
        self.server.terminate()
        self.shows("#trouble", "does not answer")


if __name__ == "__main__":
    unittest.main()

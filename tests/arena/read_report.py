"""Opens a report in Chromium, steps through its first game, and prints the text that it shows."""

import os
import pathlib
import shutil
import sys

SKIPPED = 77
try:
    from selenium import webdriver
    from selenium.webdriver.chrome.service import Service
except ImportError:
    webdriver = None
if not webdriver or not shutil.which("chromedriver"):
    print("this needs chromium-driver and python3-selenium", file=sys.stderr)
    sys.exit(SKIPPED)

options = webdriver.ChromeOptions()
for flag in ("headless", "disable-gpu", "disable-background-networking", "disable-component-update",
             "disable-sync", "no-first-run", *(["no-sandbox"] if os.geteuid() == 0 else [])):
    options.add_argument("--" + flag)
with webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options) as browser:
    browser.get(pathlib.Path(sys.argv[1]).resolve().as_uri())
    browser.execute_script("""
        const next = document.getElementById("next");
        while (!next.disabled) next.click();""")
    print(browser.execute_script("return document.body.innerText"))
    errors = [entry for entry in browser.get_log("browser") if entry["level"] == "SEVERE"]
sys.exit(str(errors) if errors else 0)

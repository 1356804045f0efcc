"""A recruited subject on a phone, through Caddy and TLS."""

import unittest

from support.browser import complaints
from support.caddy import caddy, free_port
from support.case import BrowserCase
from support.hands import Finger
from support.subject import Subject, control
from support.waiting import until

RECRUIT = "5f3c9a1b2d4e6f7081920a3b"


class OnlineTest(BrowserCase):
    def test_from_the_link_to_the_completion_code(self):
        port = free_port()
        server = self.serve("recruited.toml", "--proxy", "127.0.0.1", "--public-url", f"https://localhost:{port}",
                            "--monitor-port", "0")
        self.enterContext(caddy(self.folder, port, server))
        browser = self.start_browser("phone")
        one = self.enterContext(Subject(browser, server, hand=Finger))
        link = server.announced["link"]

        for name, recruit, text in [("placeholder", "{{%PROLIFIC_PID%}}", "was not filled in"),
                                    ("bad-id", "<b>me</b>", "is not valid"), ("no-id", "", "does not say who you are")]:
            browser.get(link + recruit)
            one.sees(text)
            self.assert_well_made(one, name)

        browser.get(f"{link}{RECRUIT}&STUDY_ID=1&SESSION_ID=2")
        self.assertEqual(one.run("return location.protocol"), "https:")
        one.press(".agree")
        one.press(control("decide.pass"))
        one.find(control("decide.send"))
        self.assertEqual(complaints(browser), [])

        server.kill()
        one.press(control("decide.send"))
        server.start(server.port)
        one.find(control("decide.stay"))
        complaints(browser)

        browser.get(link + "somebody-else")
        one.sees("the study has no place left")
        self.assert_well_made(one, "full")
        browser.get(link + RECRUIT)
        one.press(control("decide.stay"))
        one.press(control("end.done"))
        one.sees("C1DONE", ".completion-code")
        self.assertEqual(one.find("a.primary").get_attribute("href"), "https://recruiter.example/done?cc=C1DONE")
        one.press(".completion button")
        one.sees("Copied.")
        self.assert_well_made(one, "completion")
        browser.refresh()
        one.sees("C1DONE", ".completion-code")
        self.assertEqual([row["ending"] for row in server.export()["subjects"]], ["completed"])

    def test_a_seat_begins_at_consent_and_waits_for_its_owner(self):
        server = self.serve("paired.toml")
        browser = self.start_browser("phone")
        one = self.enterContext(Subject(browser, server, hand=Finger))
        link = server.announced["link"]

        for recruit in ["looks-in", "looks-in-too", "first"]:
            browser.get(link + recruit)
            one.sees("May we?")
        one.press(".agree")
        one.sees("waiting for a second participant")
        self.assertNotIn("Game 0", one.text())
        self.assert_well_made(one, "waiting-room")

        browser.get("about:blank")
        until(lambda: [row["ending"] for row in server.export()["subjects"]] == ["absent"], "a lapse")
        browser.get(link + "first")
        one.sees("waiting for a second participant")
        with one.other_tab():
            browser.get(link + "second")
            one.press(".agree")
            one.find(control("decide.pass"))
        one.find(control("decide.pass"))


if __name__ == "__main__":
    unittest.main()

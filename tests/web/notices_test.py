"""What the page tells a subject outside the study's own pages."""

import unittest

from selenium.webdriver import ActionChains, Keys

from support.browser import BROWSER
from support.case import BrowserCase
from support.subject import control
from support.waiting import until

COUNT_NOTES = """
window.notes = 0;
const { start } = OscillatorNode.prototype;
OscillatorNode.prototype.start = function (when) { window.notes++; start.call(this, when); };
"""


class NoticesTest(BrowserCase):
    @classmethod
    def setUpClass(cls):
        cls.browser = cls.start_browser()

    def setUp(self):
        super().setUp()
        self.server = self.serve("short.toml")
        self.one = self.subject(self.browser, self.server)

    def test_a_wrong_code_and_a_missing_server_are_explained(self):
        self.browser.get(self.one.relay.url)
        self.one.type(".code-entry input", "שלום" + Keys.ENTER)
        self.one.sees("Please switch your keyboard to English.")
        self.one.find(".code-entry input").clear()
        self.one.type(".code-entry input", "AAAA-AAAA" + Keys.ENTER)
        self.one.sees("That is not a code of this study.")
        self.assert_well_made(self.one, "wrong-code")
        self.one.find(".code-entry input").clear()
        self.one.relay.cut()
        self.one.type(".code-entry input", self.one.code + Keys.ENTER)
        self.one.sees("The study cannot be reached.")
        self.assert_well_made(self.one, "unreachable", offline=True)
        self.one.relay.mend(self.server.port)
        self.one.at("consent")

    def test_declining_ends_with_the_fee_and_the_seat_is_left_for_the_next(self):
        self.browser.get(self.one.link)
        self.one.press(".decline")
        self.one.sees("You chose not to take part.")
        self.assertEqual(self.one.text(".pay .total dd"), "5.00 USD")
        self.assert_well_made(self.one, "declined")
        self.one.press(".quiet")
        self.browser.refresh()
        self.one.at("code")

    def test_a_replaced_tab_says_so_and_stays_out_after_a_reload(self):
        self.browser.get(self.one.link)
        self.one.at("consent")
        with self.one.other_tab():
            self.browser.get(self.one.link)
            self.one.at("consent")
        self.one.sees("The study is open somewhere else")
        self.assert_well_made(self.one, "replaced")
        self.browser.refresh()
        self.one.sees("The study is open somewhere else")
        self.assertEqual(len(self.one.relay.heard("welcome")), 2)

    @unittest.skipUnless(BROWSER == "chromium", "Firefox starts no sound on a computer without a sound card")
    def test_a_subject_in_another_tab_is_called_back(self):
        def titles():
            return [tab["title"] for tab in self.browser.execute_cdp_cmd("Target.getTargets", {})["targetInfos"]]

        self.browser.get(self.one.link)
        self.one.press(".agree")
        self.one.at("lobby")
        self.one.run(COUNT_NOTES)
        self.assertEqual(self.browser.title, "Waiting for your partner – Trails")
        two = self.subject(self.browser, self.server, 1)
        with self.one.other_tab():
            self.browser.get(two.link)
            two.press(".agree")
            until(lambda: "● Your turn – Trails" in titles(), "the first tab's title to call")
        self.assertEqual(self.one.run("return notes"), 2)
        self.one.press(control("decide.pass"))
        until(lambda: "Your turn" not in self.browser.title, "the title to stop calling")

    def test_an_erased_partners_chat_leaves_the_screen(self):
        server = self.serve("left.toml")
        one, two = (self.subject(self.browser, server, index) for index in (0, 1))
        self.browser.get(one.link)
        one.press(".agree")
        with one.other_tab():
            self.browser.get(two.link)
            two.press(".agree")
            two.say("withdrawn words")
        one.say("my own words")
        one.sees("withdrawn words")
        server.command("erase", code=two.code)
        until(lambda: "withdrawn words" not in one.text(), "the erased line to go")
        one.sees("my own words")

    def test_a_pause_covers_the_game_until_it_is_lifted(self):
        server = self.serve("recruited.toml")
        self.browser.get(server.announced["link"] + "abc")
        self.one.press(".agree")
        self.one.find(control("decide.pass"))
        server.command("pause")
        self.one.sees("The experimenter has paused the game.", "#pause[open]")
        ActionChains(self.browser).send_keys(Keys.ESCAPE, Keys.ESCAPE).perform()
        self.one.sees("The experimenter has paused the game.", "#pause[open]")
        self.assert_well_made(self.one, "paused")
        server.command("resume")
        until(lambda: not self.one.text("#pause[open]"), "the pause to end")
        self.one.press(control("decide.pass"))
        self.one.find(control("decide.send"))


if __name__ == "__main__":
    unittest.main()

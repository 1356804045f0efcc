"""The page holds nothing that is kept from its subject, and shows every text as text."""

import re
import unittest

from support.browser import complaints
from support.case import BrowserCase
from support.course import ONWARD
from support.subject import control
from support.waiting import until

BOARD = """
version = 1
name = "blind"
colors = {{ R = "red", Y = "yellow", G = "gray" }}
board.rows = ["RYGRY", "GRYGR", "YGRYG"]
rules = {{ hidden_chips = [1], hidden_goals = [1] }}
players = [
  {{ start = [0, 0], goal = [4, 2], chips = {{ red = 3, gray = 1 }} }},
  {{ start = [0, 1], goal = {goal}, possible_goals = [[4, 0], [4, 1]], chips = {{ red = {red} }} }},
]
"""
STUDY = """
version = 2
name = "Blind"
subjects = 2
seed = 1
tutorial = false
consent.text = "May we?"
pace = {{ propose = 0.1, transfer = 0.1, lobby = 0.1 }}
[[conditions]]
name = "blind"
board = "blind-board.toml"
partner = "{partner}"
hide_partner = true
chat = true
show_reliability = true
first_proposer = 0
"""


class SecrecyTest(BrowserCase):
    @classmethod
    def setUpClass(cls):
        cls.browser = cls.start_browser()

    def seen_before_a_transfer(self, partner, **secrets):
        """The wire, the page and the tab's storage of a subject who has passed, and has yet to choose a transfer."""
        (self.folder / "blind-board.toml").write_text(BOARD.format(**secrets))
        (self.folder / f"{partner}.toml").write_text(STUDY.format(partner=partner))
        server = self.serve(f"{partner}.toml")
        one, two = (self.subject(self.browser, server, index) for index in (0, 1))
        self.browser.get(one.link)
        one.press(".agree")
        if partner == "person":
            one.at("lobby")
            own_tab = self.browser.current_window_handle
            with one.other_tab() as other_tab:
                self.browser.get(two.link)
                two.press(".agree")
                self.browser.switch_to.window(own_tab)
                one.press(control("decide.pass"))
                self.browser.switch_to.window(other_tab)
                for name in ("decide.pass", "send.red.more", "decide.send"):
                    two.press(control(name))
                until(lambda: len(two.relay.heard("ack")) == 3, "the partner's transfer to be sealed")
        else:
            one.press(control("decide.pass"))
        one.find(control("decide.send"))
        # Whatever the partner's seal gave away would come before this line's acknowledgement.
        one.say("Hello")
        until(lambda: len(one.relay.heard("ack")) == 3 and not one.run("return JSON.parse(sessionStorage.seat).pending"))
        return ([message for message in one.relay.heard() if message["type"] != "pong"],
                re.sub(r"\bn\d+\b", "ID", self.browser.page_source).replace("><", ">\n<"))

    def test_nothing_depends_on_who_the_partner_is_or_on_what_they_hide(self):
        wire, page = self.seen_before_a_transfer("person", goal=[4, 0], red=2)
        other_wire, other_page = self.seen_before_a_transfer("passive", goal=[4, 1], red=7)
        self.assertEqual(wire[-2]["state"]["phase"], "transfer")
        self.assertEqual(wire, other_wire)
        self.assertEqual(page, other_page)

    def test_markup_stays_text(self):
        server = self.serve("markup.toml")
        one = self.subject(self.browser, server)

        def shows(*texts):
            for text in texts:
                one.sees(text)
            self.assertEqual(one.run("return document.querySelectorAll('body b, body script, [onerror], [onload], a').length"), 0)

        self.browser.get(one.relay.url + "#code=<b>x</b>")
        shows("That is not a code")
        self.browser.get(one.link)
        shows("<b>consent title</b>", "<b>consent</b><img src=x onerror=alert(1)> link (javascript:alert(1))")
        one.press(".agree")
        shows("</title><b>title</b>", "<b>item</b>")
        self.assertEqual(one.find("img").get_attribute("alt"), '" onload="alert(1)')
        one.press(ONWARD)
        one.press("[type=radio]", 0)
        one.press(ONWARD)
        shows("<b>quiz</b>", "<b>wrong</b>", "<b>hint</b>")
        one.press("[type=radio]", 1)
        one.press(ONWARD)
        one.find(".quiz-status.good")
        one.press(ONWARD)

        answer = "</textarea><b>answer</b>"
        one.type(".form textarea", answer)
        # Half an emoji, as a clumsy paste leaves it.
        one.run("const box = arguments[0]; box.value += '\\ud83d'; box.dispatchEvent(new Event('input', {bubbles: true}))",
                one.find(".form textarea"))
        self.browser.refresh()
        shows(*(f"<b>{text}</b>" for text in ("form", "text", "slider", "low", "grid", "high", "row")))
        one.press(f".form {ONWARD}")
        one.find(control("decide.pass"))
        one.say("<img src=x onerror=alert(1)>")
        shows("<img src=x onerror=alert(1)>")
        server.command("remove", code=one.code)
        shows("<script>alert(1)</script>", "The experimenter has ended your part")
        one.press(ONWARD)
        shows("5.00 <b>$</b>")
        self.assertIn(answer + "\ufffd", [row["text"] for row in server.export()["answers"]])
        self.assertEqual(complaints(self.browser), [])


if __name__ == "__main__":
    unittest.main()

"""The page on a phone: fingers that scroll, input methods, a wrong clock, a small display and a slow line."""

import struct
import unittest
import zlib

from support.browser import BROWSER, resize
from support.case import BrowserCase
from support.hands import Finger
from support.subject import control
from support.waiting import until

STUDY = """
version = 2
name = "Phone"
subjects = 1
seed = 1
tutorial = false
consent.text = '''{consent}'''

[[conditions]]
name = "only"
board = "co-dependent"
partner = "{partner}"
seat = 0
first_proposer = 0
language = "{language}"
"""
QUESTIONS = """
[[questionnaires]]
name = "first"
when = "before"
questions = [
  { name = "set", kind = "slider", text = "How sure?", low = 0, high = 100 },
  { name = "blank", kind = "slider", text = "How glad?", low = 0, high = 100, required = false },
  { name = "undone", kind = "slider", text = "How rich?", low = 0, high = 100, required = false },
  { name = "pet", kind = "choice", text = "A pet?", choices = ["Cat", "Dog"], required = false },
  { name = "age", kind = "scale", text = "How old?", low = 1, high = 5, required = false },
  { kind = "grid", text = "Agree?", low = 1, high = 5, required = false, rows = [{ name = "row", text = "Rain is fine" }] },
]
"""
CONSENT = {
    "en": "Read [our terms](https://example.org/a/long/address/of/our/terms?year=1) or ask [us](mailto:us@example.org)."
          "\n\n| Score | Your pay |\n|---|--:|\n| 50 | 0.25 |\n| 150 | **0.75** |",
    "he": "יש לקרוא את [התנאים](https://example.org/a/long/address/of/our/terms/) או לפנות [אלינו](mailto:us@example.org)."
          "\n\n| ניקוד | התשלום שלך |\n|---|--:|\n| 50 | 0.25 |\n| 150 | **0.75** |",
}
BOX = "return arguments[0].getBoundingClientRect().toJSON()"
# Whether the news stands outside the bar, or has scrolled away.
COVERED = """
const news = document.querySelector(".news").getBoundingClientRect(), bar = document.querySelector(".bar").getBoundingClientRect();
return news.top < Math.max(0, bar.top) || news.bottom > bar.bottom;
"""


def png(padding):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    return (b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", struct.pack(">IIBBBBB", 64, 64, 8, 0, 0, 0, 0))
            + chunk(b"paDd", bytes(padding)) + chunk(b"IDAT", zlib.compress(bytes(64 * 65))) + chunk(b"IEND", b""))


@unittest.skipUnless(BROWSER == "chromium", "Only Chromium can act as a phone")
class PhoneTest(BrowserCase):
    @classmethod
    def setUpClass(cls):
        cls.browser = cls.start_browser("phone")

    def arrive(self, more="", consent="May we?", partner="passive", language="en"):
        (self.folder / f"{language}.toml").write_text(STUDY.format(consent=consent, partner=partner, language=language) + more)
        self.server = self.serve(f"{language}.toml")
        self.me = self.subject(self.browser, self.server, hand=Finger, language=language)
        resize(self.browser, 390, 760)
        return self.me

    def begin(self, more="", **options):
        me = self.arrive(more, **options)
        self.browser.get(me.link)
        me.press(".agree")
        return me

    def devtools(self, command, **fields):
        self.browser.execute_cdp_cmd(command, fields)

    def swipe(self, target, share, right=0, down=0):
        """From that share of the target's width."""
        self.me.run("arguments[0].scrollIntoView({block: 'center'})", target)
        box = self.me.run(BOX, target)
        x, y = box["x"] + share * box["width"], box["y"] + box["height"] / 2
        for step in range(9):
            self.devtools("Input.dispatchTouchEvent", type="touchMove" if step else "touchStart",
                          touchPoints=[{"x": x + right * step / 8, "y": y + down * step / 8}])
        self.devtools("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])

    def test_scrolling_answers_no_slider_and_an_optional_answer_can_be_cleared(self):
        me = self.begin(QUESTIONS)
        resize(self.browser, 390, 500)
        first, second, third = (me.find("[type=range]", index) for index in range(3))
        for answer in (third, me.find(".choices input"), me.find(".points input"), me.find(".grid .points input")):
            me.hand.press(answer)
        until(lambda: len(me.usable(".clear-answer:not(.idle)")) == 4, "a way to clear each")
        self.assert_well_made(me, "optional")
        for _ in range(4):
            me.press(".clear-answer:not(.idle)")
        self.swipe(first, 0.6, right=-120)
        chosen = until(lambda: me.text(".slider-value").isdigit() and me.text(".slider-value"), "the drag")
        self.assertAlmostEqual(int(chosen), 22, delta=5)
        for slider in (first, second):
            self.swipe(slider, 0.9, right=-10, down=-120)
            until(lambda: me.run(BOX, slider)["y"] < 200, "the page to scroll")
        self.browser.refresh()
        me.press(".form .primary")
        me.at("game")
        answers = {row["question"]: row["value"] for row in self.server.export()["answers"] if row["value"]}
        self.assertEqual(answers, {"set": chosen})

    def test_an_input_method_types_a_count_once_and_its_enter_sends_nothing(self):
        me = self.begin("chat = true")
        count = me.find(control("get.blue"))  # The partner has 11.
        me.hand.press(count)
        self.devtools("Input.imeSetComposition", text="１", selectionStart=1, selectionEnd=1)
        self.devtools("Input.insertText", text="１")
        self.assertEqual((count.get_property("value"), count.get_attribute("aria-valuenow")), ("1", "1"))

        me.type(control("chat.box"), "nihon")
        self.devtools("Input.dispatchKeyEvent", type="rawKeyDown", key="Enter", windowsVirtualKeyCode=229)
        me.say("go")
        me.sees("nihongo", ".bubble")

    def test_the_countdown_ignores_the_calendar(self):
        me = self.begin("[time_limits]\npropose = 600")
        me.sees("9:5", ".timer")
        before = me.text(".timer")
        me.run("const now = Date.now; Date.now = () => now() + 3600000")
        until(lambda: me.text(".timer") != before, "a tick")
        self.assertRegex(me.text(".timer"), r"^\s*9:")

    def test_the_waiting_card_calls_a_promise_a_promise(self):
        server = self.serve("short.toml")
        me, partner = (self.subject(self.browser, server, index, hand=Finger) for index in (0, 1))
        self.browser.get(me.link)
        me.press(".agree")
        own = self.browser.current_window_handle
        with me.other_tab() as other:
            self.browser.get(partner.link)
            partner.press(".agree")
            partner.at("game")
            first, second = (own, other) if partner.page()["seat"] == 1 else (other, own)
            for tab, names in ((first, ("give.red.more", "decide.offer")), (second, ("decide.accept", "decide.send"))):
                self.browser.switch_to.window(tab)
                for name in names:
                    me.press(control(name))
            me.sees("You promised", "[data-due=wait]")
            self.assertNotIn("give", me.text(".decision"))

    def test_news_stands_in_the_bar_where_it_covers_nothing(self):
        for language in ("en", "he"):
            me = self.begin("chat = true\nwhat_to_do = true\ncoach_questions = true",
                            partner="fair:talk=true", language=language)
            for name in ("tab.history", "decide.pass"):
                me.press(control(name))
            me.find(control("table.new_message"))
            self.assert_well_made(me, "news")
            for size in ((390, 760), (740, 360), (820, 500), (1366, 400)):
                resize(self.browser, *size)
                me.run("scrollTo(0, 200)")
                self.assertFalse(me.run(COVERED), size)

    def test_short_advice_under_the_bar_is_pointed_to_and_not_counted_as_shown(self):
        me = self.begin("what_to_do = true", partner="defector")
        me.press(control("coach.use"))
        offer = me.find(control("decide.offer"))
        me.run("""
            document.body.style.paddingBottom = "100vh";
            document.querySelector(".coach").style.minHeight = "30rem";
            const edge = (selector) => document.querySelector(selector).getBoundingClientRect().bottom;
            scrollBy(0, edge(".advice") - edge(".bar") - 30);
            document.documentElement.style.overflowAnchor = "none";""")
        earlier = me.text(".advice")
        me.run("arguments[0].click()", offer)
        until(lambda: me.text(".advice") != earlier, "new advice")
        me.press(control("table.new_advice"))
        until(lambda: not me.usable(control("table.new_advice")), "the advice to be seen")
        self.assertGreater(me.run(BOX, me.find(".advice p"))["top"], me.run(BOX, me.find(".bar"))["bottom"])

    def test_consent_shows_its_table_and_the_addresses_of_its_links(self):
        for language, text in CONSENT.items():
            me = self.arrive(consent=text, language=language)
            self.browser.get(me.link)
            me.find(".agree")
            me.sees("(us@example.org)")
            self.assertEqual([cell.text for cell in me.usable(".prose td")], ["50", "0.25", "150", "0.75"])
            self.assertEqual(me.find("a", 3).get_attribute("href"), "mailto:us@example.org")
            self.assert_well_made(me, "consent-table")

    def test_the_quiz_warns_of_the_last_attempt(self):
        me = self.begin("[quiz]\nattempts = 2\nquestions = [{ text = 'Which?', choices = ['A', 'B'], correct = 2 }]")
        me.sees("Attempts left: 2.")
        me.press("[type=radio]")
        me.press(".primary")
        me.sees("This is your last attempt.")
        self.assert_well_made(me, "last-attempt")

    def test_large_pictures_come_after_their_page_and_outlast_a_broken_line(self):
        for name in "ab":
            (self.folder / f"{name}.png").write_bytes(png(1_000_000))
        me = self.arrive(consent="Look:\n\n![One](a.png)\n\n![Two](b.png)")
        self.addCleanup(self.browser.delete_network_conditions)
        self.browser.set_network_conditions(latency=0, throughput=200_000)
        self.browser.get(me.link)
        me.sees("A picture is loading.")
        me.find(".picture-due")
        self.assertEqual(me.usable(".actions button"), [])
        me.relay.cut()
        self.browser.set_network_conditions(latency=0, throughput=-1)
        me.relay.mend(self.server.port)
        me.find(".agree")
        until(lambda: [each.get_property("naturalWidth") for each in me.usable("img")] == [64, 64], "both pictures")


if __name__ == "__main__":
    unittest.main()

"""A subject whose address has no tries left."""

import unittest

from support.case import BrowserCase
from support.waiting import until

# Answers each hello as the server then does, for as long as `crowded` holds.
CROWD = """
window.crowded = true;
window.refusals = 0;
const send = WebSocket.prototype.send;
WebSocket.prototype.send = function (text) {
  if (!crowded) return send.call(this, text);
  ++refusals;
  const data = JSON.stringify({ type: "refused", reason: "too_many_tries" });
  queueMicrotask(() => this.dispatchEvent(new MessageEvent("message", { data })));
};
"""


class CrowdTest(BrowserCase):
    def test_the_page_waits_and_gets_in_by_itself(self):
        browser = self.start_browser("phone")
        one = self.subject(browser, self.serve("short.toml"))
        browser.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", {"source": CROWD})
        browser.get(one.link)
        one.sees("Many people are joining")
        self.assert_well_made(one, "crowd")
        until(lambda: one.run("return refusals") > 1, "a second try")
        one.run("crowded = false")
        one.at("consent")


if __name__ == "__main__":
    unittest.main()

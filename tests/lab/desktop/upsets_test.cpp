// The desktop client when the server holds it back, or erases its partner.

#include <gmock/gmock.h>

#include "tests/desktop/support/driver.h"
#include "tests/lab/support/socket.h"
#include "ui/desktop/study/join.h"

namespace trails::desktop {
namespace {

using namespace std::chrono_literals;
using namespace test;

TEST(Upsets, TheDesktopWaitsAndGetsInByItself) {
  Served server(people(2), {.tries = {.wrongCodes = 1, .interval = 1h}});
  Socket(server).greet({.code = "AAAA-AAAA", .device = lab::drawSecret()});
  Windowless subject;
  subject.app().show(joinStudy(subject.app(), server.address().text(), server.code(1)));
  subject.waitForText("Many people are joining");
  EXPECT_THAT(subject.layoutFaults(), testing::IsEmpty());
  server.stop();
  server.start();
  subject.click("study.agree");
}

TEST(Upsets, AnErasedPartnersChatLeavesTheScreen) {
  const Served server(people(2, "[matching]\non_leave = 'agent'\nstand_in = 'passive'\n"));
  Windowless subject;
  Windowless partner;
  for (const auto& [driver, id] : {std::pair{&subject, 1}, {&partner, 2}}) {
    driver->app().show(joinStudy(driver->app(), server.address().text(), server.code(id)));
    driver->click("study.agree");
  }
  partner.click("chat.box");
  partner.type("withdrawn words");
  partner.click("chat.send");
  subject.waitForText("withdrawn words");
  subject.click("tab.history");

  const std::string erase = R"({"command":"erase","code":")" + server.code(2) + "\"}";
  const Socket monitor(server);
  monitor.write("POST /api/command HTTP/1.1\r\nAuthorization: Bearer " + server.token() +
                "\r\nContent-Length: " + std::to_string(erase.size()) + "\r\n\r\n" + erase);
  ASSERT_THAT(monitor.read(), testing::StartsWith("HTTP/1.1 200"));
  subject.waitForText(subject.app().strings()("chat.empty"));
}

}  // namespace
}  // namespace trails::desktop

#include "lab/net/gate.h"

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "lab/net/monitor_status.h"
#include "tests/lab/support/room.h"

namespace trails::lab {
namespace {

using namespace std::chrono_literals;
using namespace test;

constexpr const char* kHall = "203.0.113.7";

struct Hall : Room {
  Hall(int subjects, const std::string& rest, const TryLimits& limits = {})
      : Room(studyText(subjects, 1, oneCondition("passive") + rest)), gate(limits) {}

  /// From a new tab, which is then closed.
  std::string greet(Hello hello, const std::string& address = kHall) {
    hello.device = drawSecret();
    const auto admission = gate.admit(session(), hello, address);
    if (const auto* reason = std::get_if<Rejection>(&admission)) return std::string(name(*reason));
    session().disconnect(std::get<SubjectId>(admission));
    return "welcome";
  }

  Gate gate;
};

constexpr const char* kById = "[recruiting]\nid_parameter = 'id'\n";

TEST(Gate, LetsInAHallThatOpensOneLinkAtOnce) {
  Hall hall(300, kById);
  for (int person = 0; person < 300; ++person) {
    ASSERT_EQ(hall.greet({.recruit = ""}), "no_id");
    ASSERT_EQ(hall.greet({.recruit = "student" + std::to_string(person)}), "welcome");
  }
}

TEST(Gate, LetsInAHallInWhichEveryOtherPersonMistypesTheCode) {
  Hall hall(300, "");
  for (int id = 1; id <= 300; ++id) {
    if (id % 2 == 0) {
      ASSERT_EQ(hall.greet({.code = "AAAA-AAAA"}), "unknown_code");
    }
    ASSERT_EQ(hall.greet({.code = hall.subject(id).code}), "welcome");
  }
}

TEST(Gate, SlowsAGuesserButLetsTheirNeighbourComeBack) {
  Hall hall(2, "");
  const Hello seated{.code = hall.subject(1).code};
  const Hello unused{.code = hall.subject(2).code};
  ASSERT_EQ(hall.greet(seated), "welcome");
  for (int guess = 0; guess < 400; ++guess)
    ASSERT_EQ(hall.greet({.code = "AAAA-AAAA"}), guess < 300 ? "unknown_code" : "too_many_tries");
  EXPECT_EQ(hall.greet(unused), "too_many_tries") << "a right guess must look like a wrong one";
  EXPECT_EQ(hall.greet(seated), "welcome");
  EXPECT_EQ(hall.greet({.code = "AAAA-AAAA"}, "203.0.113.8"), "unknown_code");
  hall.pass(2s, 2s);
  EXPECT_EQ(hall.greet(unused), "welcome");
  EXPECT_EQ(monitorStatus(hall.session(), hall.gate)["refusals"],
            (Json{{{"reason", "unknown_code"}, {"count", 301}, {"seconds_ago", 2}},
                  {{"reason", "too_many_tries"}, {"count", 101}, {"seconds_ago", 2}}}));
}

TEST(Gate, SlowsASearchForOtherPeoplesIds) {
  Hall hall(4, kById, {.newIds = 2});
  hall.arriveAs(1, "1003");
  hall.send(1, request::Consent{true});
  hall.unplug(1);
  for (const char* id : {"1001", "1002"}) ASSERT_EQ(hall.greet({.recruit = id}), "welcome");
  EXPECT_EQ(hall.greet({.recruit = "1003"}), "too_many_tries");
  EXPECT_EQ(hall.greet({.recruit = "1003"}, "203.0.113.8"), "welcome");
}

}  // namespace
}  // namespace trails::lab

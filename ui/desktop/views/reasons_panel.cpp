#include "ui/desktop/views/reasons_panel.h"

#include <cmath>

#include "engine/text.h"
#include "ui/desktop/views/history.h"

namespace trails::desktop {
namespace {

using namespace theme;

constexpr std::size_t kChoicesShown = 4;

/// What `seat` did in an event that holds a decision of its.
std::optional<Action> actionIn(const Event& event, Seat seat) {
  using Taken = std::optional<Action>;
  return std::visit(
      Overloaded{[](const Passed&) -> Taken { return Pass{}; },
                 [](const Offered& e) -> Taken { return Propose{e.offer}; },
                 [](const Responded& e) -> Taken { return Respond{e.accept}; },
                 [&](const Transferred& e) -> Taken { return Transfer{e.sent[seat]}; },
                 [&](const Moved& e) -> Taken { return Move{e.to[seat]}; },
                 [](const auto&) -> Taken { return std::nullopt; }},
      event);
}

std::string inWords(const Scene& scene, const Action& action, Square from) {
  const Ui& ui = scene.ui;
  return std::visit(
      Overloaded{[&](const Pass&) { return ui.tr("decide.pass"); },
                 [&](const Propose& made) {
                   return ui.tr("reasons.offer", {{"give", scene.inWords(made.offer.give)},
                                                  {"get", scene.inWords(made.offer.get)}});
                 },
                 [&](const Respond& made) {
                   return ui.tr(made.accept ? "decide.accept" : "decide.reject");
                 },
                 [&](const Transfer& made) {
                   return ui.tr("reasons.send", {{"chips", scene.inWords(made.send)}});
                 },
                 [&](const Move& made) {
                   return made.to ? direction(ui, from, *made.to) : ui.tr("decide.stay");
                 }},
      action);
}

void drawChoice(const Scene& scene, Rect& column, const Choice& choice, bool taken, Square from) {
  Ui& ui = scene.ui;
  const auto rounded = [](double value) { return static_cast<int>(std::lround(value)); };
  std::vector<std::string> expected{
      ui.tr("reasons.score", {{"score", numeral(rounded(choice.expectedScore))}})};
  if (choice.acceptance)
    expected.push_back(
        ui.tr("reasons.acceptance", {{"percent", rounded(100 * *choice.acceptance)}}));
  if (choice.partnerReliability)
    expected.push_back(
        ui.tr("reasons.reliability", {{"percent", rounded(100 * *choice.partnerReliability)}}));

  const double width = column.w - 38;
  const TextBlockPtr what = ui.wrapped(inWords(scene, choice.action, from), kBody.bold(), width);
  const TextBlockPtr why = ui.wrapped(joined(expected, " · "), kNote, width);
  Rect box = column.cutTop(what->height() + why->height() + 12, 5);
  ui.box(box, taken ? kPaper.mixed(kGold, 0.3) : kWell, 8);
  box = box.inset(8, 6);
  const Rect tick = box.cutStart(14, 8).cutTop(20).centered(14, 14);
  if (taken) ui.icon(tick, Icon::Check, kGood);
  ui.text(box.cutTop(what->height()), what, kInk);
  ui.text(box, why, kMuted);
}

}  // namespace

bool ReasonsPanel::appliesTo(const RecordHeader& header) {
  return givesReasons(header.agents[Seat::Zero]) || givesReasons(header.agents[Seat::One]);
}

void ReasonsPanel::frame(const Scene& scene, const Rect& box, const Record& record,
                         std::size_t shown, const State& before) {
  Ui& ui = scene.ui;
  worker_.deliver();
  if (shown != shown_) scroll_.toTop();
  shown_ = shown;
  const auto found = known_.find(shown);
  if (found == known_.end() && shown > 0 && !asking_) ask(record, shown - 1);

  const Rect room = headedCard(ui, box, Icon::Bulb, ui.tr("reasons.title"));
  scroll_.frame(ui, "reasons.scroll", room, [&](Rect& column) {
    if (shown == 0) return paragraph(ui, column, ui.tr("reasons.none"), kNote);
    if (found == known_.end()) return paragraph(ui, column, ui.tr("reasons.working"), kNote);
    const Reasons& reasons = found->second;
    const double top = column.y;
    if (!reasons.failure.empty()) notice(ui, column, reasons.failure);
    for (const Seat seat : scene.nearFirst()) {
      if (reasons.choices[seat].empty()) continue;
      paragraph(ui, column, ui.tr("reasons.of", {{"name", scene.cast.names[seat]}}), kBody, 5);
      for (const Choice& choice : reasons.choices[seat])
        drawChoice(scene, column, choice, choice.action == actionIn(record.events[shown - 1], seat),
                   before.players[seat].position);
      paragraph(ui, column, reasons.provenance[seat], kNote.sized(12));
    }
    if (column.y == top) paragraph(ui, column, ui.tr("reasons.none"), kNote);
  });
}

void ReasonsPanel::ask(const Record& record, std::size_t event) {
  asking_ = true;
  worker_.post([this, record, event] {
    Reasons reasons;
    try {
      for (const Seat seat : kSeats) {
        if (!givesReasons(record.header.agents[seat])) continue;
        if (!reasoners_[seat]) reasoners_[seat] = makeReasoner(record.header.agents[seat]);
        reasons.choices[seat] = explain(*reasoners_[seat], record, event, seat, kChoicesShown);
        reasons.provenance[seat] = reasoners_[seat]->provenance();
      }
    } catch (const std::exception& error) {
      reasons.failure = error.what();
    }
    return [this, event, reasons] {
      asking_ = false;
      known_[event + 1] = reasons;
    };
  });
}

}  // namespace trails::desktop

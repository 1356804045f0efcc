#include "ui/desktop/views/history.h"

namespace trails::desktop {
namespace {

using namespace theme;

constexpr double kIndent = 24;

template <class Kind>
bool is(const Event& event) {
  return std::holds_alternative<Kind>(event);
}

bool opensRound(std::span<const Event> events) {
  for (std::size_t i = events.size() - 1; i-- > 0;) {
    if (is<Moved>(events[i])) return true;
    if (is<Passed>(events[i]) || is<Offered>(events[i])) return false;
  }
  return true;
}

void roundHeading(Ui& ui, Rect& column, int round) {
  const std::string text = ui.tr("game.round", {{"round", round}});
  const TextStyle style = kHeading.sized(14).in(kAccent);
  Rect row = column.cutTop(28);
  label(ui, row.cutStart(ui.widthOf(text, style), 8), text, style);
  ui.box(row.centered(row.w, 1), kRule);
}

void sentence(const Scene& scene, Rect& column, Seat seat, const std::string& text,
              bool defaulted = false) {
  scene.pawn({column.x, column.y, 19, 19}, seat);
  Rect words = column;
  words.cutStart(kIndent);
  paragraph(scene.ui, words, defaulted ? scene.ui.tr("history.defaulted", {{"what", text}}) : text,
            kBody, 4);
  column.cutTop(words.y - column.y);
}

void chipLine(const Scene& scene, Rect& column, const std::string& caption, const ChipSet& chips) {
  const auto kinds = std::ranges::count_if(kColors, [&](Color color) { return chips[color] > 0; });
  const bool beside = kinds <= 3 && chips.total() < 100;
  Rect row = column.cutTop(beside ? 24 : 66, 3);
  row.cutStart(kIndent);
  if (beside) return scene.captioned(row, caption, chips);
  label(scene.ui, row.cutTop(22), caption, kBody);
  scene.ui.box(row, kWell, 8);
  scene.chips(row.inset(8, 1), chips);
}

void drawTransfer(const Scene& scene, Rect& column, const Transferred& transfer,
                  const std::optional<Agreement>& agreement) {
  for (const Seat seat : scene.nearFirst()) {
    const ChipSet& sent = transfer.sent[seat];
    const bool silent = sent.empty() && !agreement;
    sentence(scene, column, seat, scene.about(seat, silent ? "history.no_chips" : "history.chips"),
             transfer.defaulted[seat]);
    if (agreement)
      chipLine(scene, column, scene.ui.tr("chips.promised"), agreement->promised[seat]);
    if (!silent) chipLine(scene, column, scene.ui.tr("chips.sent"), sent);
  }
}

void drawVerdict(Ui& ui, Rect box, const ChipSet& shortfall) {
  const bool kept = shortfall.empty();
  const Rgba color = kept ? kGood : kBad;
  ui.icon(box.cutStart(13, 5).centered(13, 13), kept ? Icon::Check : Icon::Minus, color);
  label(ui, box,
        kept ? ui.tr("exchange.kept") : ui.tr("exchange.short", {{"count", shortfall.total()}}),
        kNote.bold().in(color));
}

}  // namespace

void exchangeTable(const Scene& scene, Rect box, const Exchange& exchange) {
  Ui& ui = scene.ui;
  const auto cells = [](Rect row) {
    const Rect who = row.cutStart(104, 6);
    const Rect verdict = row.cutEnd(96, 8);
    return std::array{who, row.column(0, 2, 6), row.column(1, 2, 6), verdict};
  };
  const auto heads = cells(box.cutTop(20, 2));
  label(ui, heads[1], ui.tr("chips.promised"), kNote);
  label(ui, heads[2], ui.tr("chips.sent"), kNote);
  const double height = (box.h - 4) / 2;
  for (const Seat seat : {other(scene.players.near), scene.players.near}) {
    const auto [who, promise, delivery, verdict] = cells(box.cutTop(height, 4));
    label(ui, who, scene.about(seat, "exchange.from"), kBody.bold());
    ui.box(promise, kWell, 8);
    ui.box(delivery, kWell, 8);
    scene.chips(delivery.inset(8, 1), exchange.sent[seat]);
    if (!exchange.agreement) {
      label(ui, promise.inset(8, 0), ui.tr("exchange.no_agreement"), kNote.sized(14));
      continue;
    }
    const ChipSet& promised = exchange.agreement->promised[seat];
    scene.chips(promise.inset(8, 1), promised);
    if (!promised.empty()) drawVerdict(ui, verdict, exchange.shortfall(seat));
  }
}

std::string direction(const Ui& ui, Square from, Square to) {
  if (to.x != from.x) return ui.tr(to.x < from.x ? "move.left" : "move.right");
  return ui.tr(to.y < from.y ? "move.up" : "move.down");
}

void historyEntry(const Scene& scene, Rect& column, std::span<const Event> events,
                  Heading heading) {
  Ui& ui = scene.ui;
  const auto proposal = [&](const auto& made, const std::string& key) {
    if (heading == Heading::AtEachRound && opensRound(events)) roundHeading(ui, column, made.round);
    sentence(scene, column, made.seat, scene.about(made.seat, key), made.defaulted);
  };
  std::visit(
      Overloaded{
          [&](const Passed& pass) { proposal(pass, "history.passed"); },
          [&](const Offered& offer) {
            proposal(offer, "history.offered");
            const Agreement terms = Agreement::of(offer.seat, offer.offer);
            for (const Seat seat : scene.nearFirst())
              chipLine(scene, column, scene.about(seat, "chips.gives"), terms.promised[seat]);
          },
          [&](const Responded& response) {
            const char* key = response.accept ? "history.accepted" : "history.rejected";
            sentence(scene, column, response.seat, scene.about(response.seat, key),
                     response.defaulted);
          },
          [&](const Transferred& transfer) {
            drawTransfer(scene, column, transfer, lastExchange(events)->agreement);
          },
          [&](const Moved& move) {
            if (!scene.scenario.rules.moves)
              return paragraph(ui, column, ui.tr("history.round_over"), kNote, 4);
            for (const Seat seat : scene.nearFirst())
              sentence(scene, column, seat,
                       scene.about(seat, move.to[seat] ? "history.stepped" : "history.stayed"),
                       move.defaulted[seat]);
          },
          [&](const Ended&) { paragraph(ui, column, ui.tr("end.title"), kBody.bold(), 4); },
          [&](const Fault& fault) {
            const std::string& name = scene.players.names[fault.seat];
            notice(ui, column, ui.tr("history.fault", {{"name", name}, {"why", fault.text}}));
          },
          [](const Chat&) {}, [](const Advice&) {}, [](const Uptake&) {}, [](const Note&) {}},
      events.back());
}

void chatBubble(const Scene& scene, Rect& column, const Chat& chat) {
  Ui& ui = scene.ui;
  const bool near = chat.seat == scene.players.near;
  const TextBlockPtr block = ui.wrapped(chat.text, kBody, column.w - kIndent - 32);
  Rect row = column.cutTop(block->height() + 12, 6);
  const Rect speaker = near ? row.cutEnd(20, 4) : row.cutStart(20, 4);
  scene.pawn(Rect(speaker).cutBottom(24).cutTop(20), chat.seat);
  const double width = block->width() + 20;
  const Rect bubble = near ? row.cutEnd(width) : row.cutStart(width);
  ui.box(bubble, near ? kAccent : kWell, 11);
  ui.tightText(bubble.inset(10, 6), block, near ? kWhite : kInk);
}

}  // namespace trails::desktop

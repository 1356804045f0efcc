#include "ui/desktop/views/review_view.h"

#include <algorithm>

#include "ui/desktop/toolkit/widgets.h"

namespace trails::desktop {
namespace {

using namespace theme;

struct ChartStroke {
  Rgba color;
  double width = 0;
  double dotSpacing = 0;
};
constexpr ChartStroke kOwnStroke{kAccent, 3};
constexpr ChartStroke kPartnerStroke{kBad, 3, 5};
constexpr ChartStroke kNoTradeStroke{kMuted, 1.5, 4};
constexpr ChartStroke kGridStroke{kRule, 1};

void stroke(Ui& ui, std::vector<Point> points, const ChartStroke& look) {
  ui.line(std::move(points), look.color, look.width, look.dotSpacing);
}

void drawChartLegend(Ui& ui, Rect row, const coach::ScoreChart& chart) {
  const auto entry = [&](const std::string& name, const ChartStroke& look) {
    const Rect sample = row.cutStart(26, 6);
    stroke(ui, {{sample.x, sample.center().y}, {sample.right(), sample.center().y}}, look);
    label(ui, row.cutStart(std::min(ui.widthOf(name, kNote) + 2, row.w), 18), name, kNote.in(kInk));
  };
  entry(chart.own.name, kOwnStroke);
  if (chart.partner) entry(chart.partner->name, kPartnerStroke);
  entry(chart.noTradeName, kNoTradeStroke);
}

void drawPlot(Ui& ui, const Rect& plot, const coach::ScoreChart& chart) {
  const std::vector<int> ticks = chart.scoreTicks();
  const auto at = [&](int round, int score) {
    return Point{plot.x + plot.w * round / std::max(chart.rounds(), 1),
                 plot.bottom() - plot.h * (score - ticks.front()) / (ticks.back() - ticks.front())};
  };
  const auto level = [&](int score, const ChartStroke& look) {
    stroke(ui, {at(0, score), at(chart.rounds(), score)}, look);
  };
  const auto caption = [&](double x, double y, double width, const std::string& text) {
    label(ui, {x - width / 2, y - 9, width, 18}, text, kNote.centered());
  };
  if (chart.markedRound) {
    const double from = at(*chart.markedRound - 1, 0).x;
    const double to = at(*chart.markedRound, 0).x;
    ui.box({from, plot.y - 4, std::max(to - from, 2.0), plot.h + 4}, kGold.faded(0.4));
    caption(std::clamp((from + to) / 2, plot.x + 24, plot.right() - 24), plot.y - 14, 120,
            chart.markName);
  }
  for (const int score : ticks) {
    level(score, kGridStroke);
    caption(plot.x - 20, at(0, score).y, 38, numeral(score));
  }
  for (const int round : chart.roundTicks())
    caption(at(round, 0).x, plot.bottom() + 13, round == 0 ? 56 : 36,
            round == 0 ? chart.startName : numeral(round));
  caption(plot.center().x, plot.bottom() + 30, 120, chart.roundName);
  level(chart.own.scores.front(), kNoTradeStroke);
  const auto draw = [&](const coach::ScoreChart::Line& line, const ChartStroke& look) {
    std::vector<Point> points;
    points.reserve(line.scores.size());
    for (int round = 0; const int score : line.scores) points.push_back(at(round++, score));
    stroke(ui, std::move(points), look);
  };
  if (chart.partner) draw(*chart.partner, kPartnerStroke);
  draw(chart.own, kOwnStroke);
}

void drawChart(Ui& ui, Rect& column, const coach::ScoreChart& chart) {
  paragraph(ui, column, chart.title, kNote.bold().centered(), 2);
  // Time runs from left to right in every language, as on the handout.
  const Rect box = column.cutTop(176);
  ui.unmirrored(box, [&] {
    drawPlot(ui, {box.x + 42, box.y + 24, box.w - 62, box.h - 64}, chart);
  });
  drawChartLegend(ui, column.cutTop(20, 10).inset(42, 0), chart);
}

}  // namespace

void drawReview(Ui& ui, Rect& column, const coach::Review& review) {
  for (const coach::Review::Section& section : review.sections) {
    paragraph(ui, column, section.heading, kHeading.sized(16).in(kAccent), 5);
    for (const std::string& line : section.lines) paragraph(ui, column, line, kBody.sized(15), 5);
    if (&section == review.sections.data()) drawChart(ui, column, review.chart);
    column.cutTop(8);
  }
}

}  // namespace trails::desktop

#include "coach/review/chart.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "coach/review/markup.h"
#include "engine/text.h"

namespace trails::coach {
namespace {

/// The least of 1, 2, 5, 10, 20 and so on that covers the span in `most` steps.
int tickStep(int span, int most) {
  for (int scale = 1;; scale *= 10)
    for (const int step : {scale, 2 * scale, 5 * scale})
      if (step * most >= span) return step;
}

class SvgChart {
 public:
  explicit SvgChart(const ScoreChart& chart) : chart_(chart), ticks_(chart.scoreTicks()) {}

  std::string draw() {
    drawMark();
    drawAxes();
    const int start = chart_.own.scores.front();
    rule(x(0), y(start), x(chart_.rounds()), y(start), kNoTrade);
    if (chart_.partner) drawLine(*chart_.partner, kPartner);
    drawLine(chart_.own, kOwn);
    drawLegend();
    return fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {} {}" direction="ltr" )"
        R"(font-family="Noto Sans, sans-serif" font-size="13">{}</svg>)",
        kWidth, kHeight, body_);
  }

 private:
  // The lines differ in their dashes too, for print without colour.
  struct Stroke {
    const char* color;
    double width;
    const char* dashes;
  };
  static constexpr Stroke kOwn{"#1c6470", 3, "none"};
  static constexpr Stroke kPartner{"#ab3524", 2, "7 4"};
  static constexpr Stroke kNoTrade{"#565d5f", 1.5, "2 3"};
  static constexpr Stroke kGrid{"#d8ccb0", 1, "none"};
  static constexpr double kWidth = 380;
  static constexpr double kHeight = 232;
  static constexpr double kLeft = 40;
  static constexpr double kRight = kWidth - 36;
  static constexpr double kTop = 24;
  static constexpr double kBottom = kHeight - 64;

  double x(int round) const {
    return std::lerp(kLeft, kRight, 1.0 * round / std::max(chart_.rounds(), 1));
  }
  double y(int score) const {
    return std::lerp(kBottom, kTop,
                     1.0 * (score - ticks_.front()) / (ticks_.back() - ticks_.front()));
  }

  void text(double left, double base, const char* anchor, const std::string& words,
            const char* color = "#22303a") {
    body_ += fmt::format(R"(<text x="{:.1f}" y="{:.1f}" text-anchor="{}" fill="{}">{}</text>)",
                         left, base, anchor, color, asMarkup(words));
  }
  void path(const std::string& points, const Stroke& stroke) {
    body_ += fmt::format(
        R"(<polyline points="{}" fill="none" stroke="{}" stroke-width="{}" stroke-dasharray="{}" )"
        R"(stroke-linejoin="round"/>)",
        points, stroke.color, stroke.width, stroke.dashes);
  }
  void rule(double x1, double y1, double x2, double y2, const Stroke& stroke) {
    path(fmt::format("{:.1f},{:.1f} {:.1f},{:.1f}", x1, y1, x2, y2), stroke);
  }

  void drawMark() {
    if (!chart_.markedRound) return;
    constexpr double kHalfLabel = 52;
    const double from = x(*chart_.markedRound - 1);
    const double to = x(*chart_.markedRound);
    body_ += fmt::format(
        R"(<rect x="{:.1f}" y="{}" width="{:.1f}" height="{}" fill="#f0bc4c" opacity="0.4"/>)",
        from, kTop - 5, std::max(to - from, 2.0), kBottom - kTop + 5);
    text(std::clamp((from + to) / 2, kHalfLabel, kWidth - kHalfLabel), kTop - 10, "middle",
         chart_.markName);
  }

  void drawAxes() {
    for (const int score : ticks_) {
      rule(kLeft, y(score), kRight, y(score), kGrid);
      text(kLeft - 6, y(score) + 4, "end", std::to_string(score), kNoTrade.color);
    }
    for (const int round : chart_.roundTicks())
      text(x(round), kBottom + 18, "middle", round == 0 ? chart_.startName : std::to_string(round),
           kNoTrade.color);
    text((kLeft + kRight) / 2, kBottom + 35, "middle", chart_.roundName, kNoTrade.color);
  }

  void drawLine(const ScoreChart::Line& line, const Stroke& stroke) {
    std::vector<std::string> points;
    points.reserve(line.scores.size());
    for (int round = 0; const int score : line.scores)
      points.push_back(fmt::format("{:.1f},{:.1f}", x(round++), y(score)));
    path(joined(points, " "), stroke);
    // Two scores that are close make room for each other.
    constexpr double kApart = 14;
    const double own = y(chart_.own.scores.back());
    double base = y(line.scores.back());
    if (&line != &chart_.own && std::abs(base - own) < kApart)
      base = own + (base > own ? kApart : -kApart);
    text(kRight + 5, base + 4, "start", std::to_string(line.scores.back()), stroke.color);
  }

  void drawLegend() {
    double left = kLeft - 20;
    const auto entry = [&](const std::string& name, const Stroke& stroke, double width) {
      rule(left, kHeight - 11, left + 24, kHeight - 11, stroke);
      text(left + 30, kHeight - 6, "start", name);
      left += width;
    };
    entry(chart_.own.name, kOwn, 90);
    if (chart_.partner) entry(chart_.partner->name, kPartner, 110);
    entry(chart_.noTradeName, kNoTrade, 0);
  }

  const ScoreChart& chart_;
  std::vector<int> ticks_;
  std::string body_;
};

}  // namespace

std::vector<int> ScoreChart::scoreTicks() const {
  std::vector<int> all = own.scores;
  if (partner) all.insert(all.end(), partner->scores.begin(), partner->scores.end());
  all.insert(all.end(), {0, 1});
  const auto [low, high] = std::ranges::minmax(all);
  const int step = tickStep(high - low, 5);
  std::vector<int> ticks{-((step - 1 - low) / step) * step};
  while (ticks.back() < high) ticks.push_back(ticks.back() + step);
  return ticks;
}

std::vector<int> ScoreChart::roundTicks() const {
  std::vector<int> ticks;
  for (int round = 0; round <= rounds(); round += tickStep(rounds(), 8)) ticks.push_back(round);
  return ticks;
}

std::string toSvg(const ScoreChart& chart) { return SvgChart(chart).draw(); }

std::string toBars(const ScoreChart& chart) {
  constexpr int kBarWidth = 20;
  const std::vector<int> ticks = chart.scoreTicks();
  const auto scoresAt = [&](int round) {
    std::vector<int> scores{chart.own.scores[static_cast<std::size_t>(round)]};
    if (chart.partner) scores.push_back(chart.partner->scores[static_cast<std::size_t>(round)]);
    return scores;
  };
  std::string text;
  const auto addRow = [&](const std::string& row) {
    text += "  " + printable(row.substr(0, row.find_last_not_of(' ') + 1)) + "\n";
  };
  addRow(fmt::format("{:<8}{:<26}{}", chart.roundName, chart.own.name,
                     chart.partner ? chart.partner->name : ""));
  for (int first = 0, last = 0; first <= chart.rounds(); first = ++last) {
    while (first > 0 && first != chart.markedRound && last < chart.rounds() &&
           last + 1 != chart.markedRound && scoresAt(last + 1) == scoresAt(first))
      ++last;
    std::string row = fmt::format("{:<8}", first == 0      ? chart.startName
                                           : first == last ? std::to_string(first)
                                                           : fmt::format("{}-{}", first, last));
    for (const int score : scoresAt(first)) {
      const int length = kBarWidth * (score - ticks.front()) / (ticks.back() - ticks.front());
      row += fmt::format("{:>3} {:<22}", score, std::string(static_cast<std::size_t>(length), '#'));
    }
    addRow(first == chart.markedRound ? row + "< " + chart.markName : row);
  }
  return text;
}

std::string toWords(const ScoreChart& chart) {
  const auto of = [](const ScoreChart::Line& line) {
    return fmt::format(" {}: {}.", line.name, fmt::join(line.scores, ", "));
  };
  return chart.title + "." + of(chart.own) + (chart.partner ? of(*chart.partner) : "");
}

}  // namespace trails::coach

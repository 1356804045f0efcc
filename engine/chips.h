#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "engine/types.h"

namespace trails {

/// A bag of chips: a count for each colour, in one vector register.
class ChipSet {
 public:
  ChipSet() = default;
  ChipSet(Color color, int count) : counts_(ofEach(count).counts_ & lane(color)) {}
  /// That many of every colour.
  static ChipSet ofEach(int count) { return ChipSet(Counts{} + static_cast<std::int16_t>(count)); }

  int operator[](Color color) const { return counts_[static_cast<std::size_t>(color)]; }
  void set(Color color, int count) {
    counts_ = (counts_ & ~lane(color)) | ChipSet(color, count).counts_;
  }
  void add(Color color, int count = 1) { counts_ += ChipSet(color, count).counts_; }

  int total() const {
    // The multiplication sums four 16-bit lanes into the top one.
    const Words w = words();
    return static_cast<int>(((w[0] + w[1]) * 0x0001000100010001ULL) >> 48);
  }
  bool empty() const { return *this == ChipSet(); }
  bool contains(const ChipSet& part) const { return (part - *this).empty(); }
  std::uint64_t hash() const {
    const Words w = words();
    const std::uint64_t mixed = (w[0] ^ (w[0] >> 29)) * 0x9e3779b97f4a7c15ULL + w[1];
    return (mixed ^ (mixed >> 31)) * 0xbf58476d1ce4e5b9ULL;
  }

  friend ChipSet operator+(const ChipSet& a, const ChipSet& b) {
    return ChipSet(a.counts_ + b.counts_);
  }
  /// What is left of `a` without `b`. No count falls below zero.
  friend ChipSet operator-(const ChipSet& a, const ChipSet& b) {
    return ChipSet(a.counts_ - common(a, b).counts_);
  }
  /// The chips that are in both.
  friend ChipSet common(const ChipSet& a, const ChipSet& b) {
    return ChipSet(a.counts_ < b.counts_ ? a.counts_ : b.counts_);
  }
  ChipSet& operator+=(const ChipSet& more) { return *this = *this + more; }
  ChipSet& operator-=(const ChipSet& less) { return *this = *this - less; }
  bool operator==(const ChipSet& rhs) const {
    const Words w = ChipSet(counts_ ^ rhs.counts_).words();
    return (w[0] | w[1]) == 0;
  }

 private:
  using Counts = std::int16_t __attribute__((vector_size(2 * kMaxColors)));
  using Words = std::array<std::uint64_t, 2>;

  explicit ChipSet(Counts counts) : counts_(counts) {}
  /// Masking keeps a bag in its register, where writing one count would send it through memory.
  static Counts lane(Color color) {
    return Counts{0, 1, 2, 3, 4, 5, 6, 7} == static_cast<std::int16_t>(color);
  }
  Words words() const { return std::bit_cast<Words>(counts_); }

  Counts counts_{};
};

/// Calls `visit` with every subset of `chips`, the empty one first and the whole one last.
template <class Visit>
void forEachSubset(const ChipSet& chips, Visit&& visit) {
  ChipSet subset;
  for (;;) {
    visit(static_cast<const ChipSet&>(subset));
    std::size_t digit = 0;
    while (digit < kMaxColors && subset[kColors[digit]] == chips[kColors[digit]])
      subset.set(kColors[digit++], 0);
    if (digit == kMaxColors) return;
    subset.add(kColors[digit]);
  }
}

/// An exchange of chips, from one player's side.
struct Offer {
  ChipSet give;
  ChipSet get;

  /// The same exchange from the partner's side.
  Offer flipped() const { return {get, give}; }
  bool operator==(const Offer&) const = default;
};

}  // namespace trails

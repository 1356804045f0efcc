#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace trails {

enum class Seat : std::uint8_t { Zero, One };
inline constexpr std::array<Seat, 2> kSeats{Seat::Zero, Seat::One};

constexpr Seat other(Seat seat) { return seat == Seat::Zero ? Seat::One : Seat::Zero; }
constexpr int number(Seat seat) { return static_cast<int>(seat); }

/// One value for each seat.
template <class T>
struct PerSeat {
  std::array<T, 2> values{};

  constexpr T& operator[](Seat seat) { return values[static_cast<std::size_t>(seat)]; }
  constexpr const T& operator[](Seat seat) const { return values[static_cast<std::size_t>(seat)]; }
  bool operator==(const PerSeat&) const = default;
};

/// x runs to the right and y down, both from 0.
struct Square {
  int x = 0;
  int y = 0;
  bool operator==(const Square&) const = default;
};

/// Manhattan distance.
constexpr int distance(Square a, Square b) {
  return (a.x > b.x ? a.x - b.x : b.x - a.x) + (a.y > b.y ? a.y - b.y : b.y - a.y);
}

/// An index into a scenario's palette.
enum class Color : std::uint8_t {};
inline constexpr std::size_t kMaxColors = 8;
inline constexpr std::array<Color, kMaxColors> kColors{Color{0}, Color{1}, Color{2}, Color{3},
                                                       Color{4}, Color{5}, Color{6}, Color{7}};

/// A list of at most N items that never allocates.
template <class T, std::size_t N>
class SmallList {
 public:
  void push(const T& item) { items_[size_++] = item; }
  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  const T& operator[](std::size_t index) const { return items_[index]; }
  const T* begin() const { return items_.data(); }
  const T* end() const { return items_.data() + size_; }

 private:
  std::array<T, N> items_{};
  std::size_t size_ = 0;
};

/// Builds a visitor for std::visit from lambdas.
template <class... Cases>
struct Overloaded : Cases... {
  using Cases::operator()...;
};
template <class... Cases>
Overloaded(Cases...) -> Overloaded<Cases...>;

}  // namespace trails

// Colours, points and sets of points. None of them depends on the board's size.
#pragma once

#include <array>
#include <bit>
#include <compare>
#include <cstdint>
#include <span>

namespace tengen {

inline constexpr int kMinSide = 3;
inline constexpr int kMaxSide = 22;
inline constexpr int kMaxPoints = kMaxSide * kMaxSide;
// A game ends after this many moves. It is twice the points of a full Go board.
inline constexpr int kMostMoves = 722;

enum class Color : std::uint8_t { Black, White };
inline constexpr std::array kColors = {Color::Black, Color::White};

constexpr Color opposite(Color color) {
  return color == Color::Black ? Color::White : Color::Black;
}
constexpr int index_of(Color color) { return static_cast<int>(color); }

// Column x from the left and row y from the first, both from 0. The default is "no point". A move
// is a Point too, and moves.h says which.
class Point {
 public:
  static constexpr int kRowSlots = 32;
  // The size of an array indexed by slot().
  static constexpr int kSlots = kRowSlots * kMaxSide;

  constexpr Point() = default;
  constexpr Point(int x, int y) : slot_(static_cast<std::uint16_t>(y * kRowSlots + x)) {}
  static constexpr Point from_slot(int slot) { return {slot, 0}; }

  constexpr int x() const { return slot_ % kRowSlots; }
  constexpr int y() const { return slot_ / kRowSlots; }
  constexpr int slot() const { return slot_; }
  constexpr explicit operator bool() const { return slot_ != kNone; }
  constexpr auto operator<=>(const Point&) const = default;

 private:
  static constexpr std::uint16_t kNone = 0xFFFF;
  std::uint16_t slot_ = kNone;
};

// Iterates in order of slot: left to right, then upwards.
class PointSet {
  static constexpr int kWords = Point::kSlots / 64;

 public:
  class Iterator {
   public:
    explicit Iterator(const PointSet& set) : set_(&set), bits_(set.words_[0]) { skip_empty(); }
    Point operator*() const { return Point::from_slot(word_ * 64 + std::countr_zero(bits_)); }
    Iterator& operator++() {
      bits_ &= bits_ - 1;
      skip_empty();
      return *this;
    }
    // Advances by `count` points, which must not pass the last one.
    void skip(int count) {
      for (; count >= std::popcount(bits_); bits_ = set_->words_[++word_])
        count -= std::popcount(bits_);
      for (; count > 0; --count) bits_ &= bits_ - 1;
    }
    bool operator==(std::nullptr_t) const { return bits_ == 0; }

   private:
    void skip_empty() {
      while (bits_ == 0 && ++word_ < kWords) bits_ = set_->words_[word_];
    }
    const PointSet* set_;
    std::uint64_t bits_;
    int word_ = 0;
  };

  // Any entry that is "no point" is left out.
  static PointSet of(std::span<const Point> points) {
    PointSet set;
    for (const Point point : points) {
      if (point) set.insert(point);
    }
    return set;
  }
  static PointSet of(Point point) { return of({&point, 1}); }

  Iterator begin() const { return Iterator(*this); }
  static std::nullptr_t end() { return nullptr; }

  void insert(Point point) { words_[point.slot() / 64] |= bit(point); }
  void erase(Point point) { words_[point.slot() / 64] &= ~bit(point); }
  bool contains(Point point) const { return (words_[point.slot() / 64] & bit(point)) != 0; }
  // A bit for each column of row `y`.
  std::uint32_t row(int y) const { return static_cast<std::uint32_t>(words_[y / 2] >> y % 2 * 32); }
  void add_row(int y, std::uint32_t columns) {
    words_[y / 2] |= std::uint64_t{columns} << y % 2 * 32;
  }
  bool empty() const {
    std::uint64_t any = 0;
    for (const std::uint64_t word : words_) any |= word;
    return any == 0;
  }
  int size() const {
    int count = 0;
    for (const std::uint64_t word : words_) count += std::popcount(word);
    return count;
  }
  Point first() const { return *begin(); }
  Point nth(int index) const {
    Iterator iterator = begin();
    iterator.skip(index);
    return *iterator;
  }

  // The set with every point within `distance` columns and rows of a member added. It may hold
  // points off the board, so intersect it with a set of real ones.
  PointSet grown(int distance) const {
    constexpr std::uint64_t kColumns = ((std::uint64_t{1} << kMaxSide) - 1) * 0x100000001;
    PointSet result = *this;
    for (int step = 0; step < distance; ++step) {
      std::array<std::uint64_t, kWords + 2> wide{};
      for (int word = 0; word < kWords; ++word) {
        const std::uint64_t bits = result.words_[word];
        wide[word + 1] = (bits | bits << 1 | bits >> 1) & kColumns;
      }
      for (int word = 0; word < kWords; ++word) {
        result.words_[word] = wide[word + 1] | std::rotl(wide[word + 1], 32) | wide[word] >> 32 |
                              wide[word + 2] << 32;
      }
    }
    return result;
  }

  // The set with each point moved up a row. It too may hold points off the board.
  PointSet raised() const {
    PointSet result;
    for (int word = 0; word < kWords; ++word)
      result.words_[word] = words_[word] << 32 | (word > 0 ? words_[word - 1] >> 32 : 0);
    return result;
  }

  friend PointSet operator|(PointSet left, const PointSet& right) {
    for (int word = 0; word < kWords; ++word) left.words_[word] |= right.words_[word];
    return left;
  }
  friend PointSet operator&(PointSet left, const PointSet& right) {
    for (int word = 0; word < kWords; ++word) left.words_[word] &= right.words_[word];
    return left;
  }
  friend PointSet operator-(PointSet left, const PointSet& right) {
    for (int word = 0; word < kWords; ++word) left.words_[word] &= ~right.words_[word];
    return left;
  }
  bool operator==(const PointSet&) const = default;

 private:
  static std::uint64_t bit(Point point) { return std::uint64_t{1} << (point.slot() % 64); }
  std::array<std::uint64_t, kWords> words_{};
};

}  // namespace tengen

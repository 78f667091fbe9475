// A list with a fixed capacity, for hot paths: it neither allocates nor clears its storage.
#pragma once

#include <cassert>
#include <type_traits>

namespace tengen {

template <class T, int Capacity>
class InlineVector {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  // The constructor is not defaulted, so that the storage stays untouched.
  InlineVector() {}  // NOLINT(modernize-use-equals-default)

  void push_back(const T& item) {
    assert(size_ < Capacity);
    items_[size_++] = item;
  }
  // Appends without a branch, so there must be room even if `wanted` is false.
  void push_back_if(bool wanted, const T& item) {
    assert(size_ < Capacity);
    items_[size_] = item;
    size_ += static_cast<int>(wanted);
  }
  void pop_back() { --size_; }
  void truncate(int size) { size_ = size < size_ ? size : size_; }
  void clear() { size_ = 0; }

  int size() const { return size_; }
  bool empty() const { return size_ == 0; }
  T& operator[](int index) { return items_[index]; }
  const T& operator[](int index) const { return items_[index]; }
  const T& back() const { return items_[size_ - 1]; }
  T* begin() { return items_; }
  T* end() { return items_ + size_; }
  const T* begin() const { return items_; }
  const T* end() const { return items_ + size_; }

 private:
  int size_ = 0;
  union {
    T items_[Capacity];  // NOLINT(modernize-avoid-c-arrays)
  };
};

}  // namespace tengen

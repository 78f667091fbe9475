// The eigenvectors of a symmetric matrix, by Householder tridiagonalisation and implicit QR steps
// with Wilkinson's shift (Golub and Van Loan, "Matrix Computations", section 8.3).
#if defined(TENGEN_MODEL_CPU_EIGENVECTORS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TENGEN_MODEL_CPU_EIGENVECTORS_INL_H
#undef TENGEN_MODEL_CPU_EIGENVECTORS_INL_H
#else
#define TENGEN_MODEL_CPU_EIGENVECTORS_INL_H
#endif

#include <cmath>
#include <limits>
#include <vector>

#include "model/cpu/floats-inl.h"

HWY_BEFORE_NAMESPACE();
namespace tengen::HWY_NAMESPACE {

// This is far below the rounding error of a matrix whose largest entry is 1. Dropping smaller
// numbers keeps their products from being denormal, and so very slow.
inline constexpr float kNegligible = 1e-12F;

inline Index padded_length(Index length) {
  return (length + kRowMultiple - 1) / kRowMultiple * kRowMultiple;
}

// It is similar to the matrix being decomposed, in the basis that is kept beside it.
struct Tridiagonal {
  std::vector<double> diagonal;
  // Entry `i` joins rows `i - 1` and `i`.
  std::vector<double> beside;

  bool splits_before(Index row) const {
    return row == 0 ||
           std::abs(beside[row]) <=
               kNegligible + std::numeric_limits<float>::epsilon() *
                                 (std::abs(diagonal[row - 1]) + std::abs(diagonal[row]));
  }
};

// Sums the first `count` rows, each times its weight, as far as column `count`.
inline void combine_rows(const Rows& rows, const float* weights, Index count, float* sum) {
  const Product<> product{weights, 0, 1, rows[0], count, rows.length()};
  const auto take = [=](Index /*row*/, Index at, Vector value) HWY_ATTR { store(value, sum + at); };
  Index at = 0;
  for (; at + 4 * kLanes <= padded_length(count); at += 4 * kLanes)
    product.compute_block<1, 4>(0, at, take);
  for (; at < padded_length(count); at += kRowMultiple)
    product.compute_block<1, kRowMultiple / kLanes>(0, at, take);
}

// Turns the `count` entries into the vector v whose reflection I - v v' clears all but the last of
// them, and returns what the last becomes.
inline double make_reflection(float* entries, Index count) {
  double others = 0;
  for (Index at = 0; at + 1 < count; ++at) others += double{entries[at]} * entries[at];
  const double last = entries[count - 1];
  if (others < double{kNegligible} * kNegligible) {
    std::fill_n(entries, count, 0.0F);
    return last;
  }
  const double length = std::copysign(std::sqrt(others + last * last), last);
  const auto scale = static_cast<float>(1 / std::sqrt(length * (length + last)));
  entries[count - 1] = static_cast<float>(last + length);
  for (Index at = 0; at < count; ++at) entries[at] *= scale;
  return -length;
}

// Leaves in each row of the matrix the vector of the reflection that cleared it.
inline Tridiagonal tridiagonalise(Rows& matrix, Index size) {
  Tridiagonal result{std::vector<double>(size), std::vector<double>(size)};
  Rows scratch(1, matrix.length());
  float* const image = scratch[0];
  for (Index count = size - 1; count > 0; --count) {
    float* const normal = matrix[count];
    result.diagonal[count] = normal[count];
    std::fill(normal + count, normal + matrix.length(), 0.0F);
    result.beside[count] = make_reflection(normal, count);
    combine_rows(matrix, normal, count, image);
    const float half = dot(normal, image, padded_length(count)) / 2;
    for (Index at = 0; at < count; ++at) image[at] -= half * normal[at];
    for (Index row = 0; row < count; ++row) {
      float* const entries = matrix[row];
      const Vector by_normal = splat(image[row]);
      const Vector by_image = splat(normal[row]);
      for (Index at = 0; at < count; at += kLanes) {
        // Both products are rounded, so that the matrix stays exactly symmetric.
        const Vector change =
            hn::Add(hn::Mul(by_normal, load(normal + at)), hn::Mul(by_image, load(image + at)));
        store(hn::Sub(load(entries + at), change), entries + at);
      }
    }
  }
  result.diagonal[0] = matrix[0][0];
  return result;
}

// The product of the reflections, with a row for each direction of the basis.
inline Rows basis_of(const Rows& reflections, Index size) {
  Rows columns(size, reflections.length());
  Rows image(1, reflections.length());
  for (Index row = 0; row < size; ++row) columns[row][row] = 1;
  for (Index count = 1; count < size; ++count) {
    combine_rows(columns, reflections[count], count, image[0]);
    for (Index row = 0; row < count; ++row) {
      float* const entries = columns[row];
      const Vector factor = splat(reflections[count][row]);
      for (Index at = 0; at < count; at += kLanes)
        store(hn::NegMulAdd(factor, load(image[0] + at), load(entries + at)), entries + at);
    }
  }
  for (Index row = 0; row < size; ++row) {
    for (Index at = 0; at < row; ++at) std::swap(columns[row][at], columns[at][row]);
  }
  return columns;
}

HWY_INLINE void rotate_rows(float* upper, float* lower, Index length, double cosine, double sine) {
  const Vector kept = splat(static_cast<float>(cosine));
  const Vector moved = splat(static_cast<float>(sine));
  for (Index at = 0; at < length; at += kLanes) {
    const Vector one = load(upper + at);
    const Vector other = load(lower + at);
    store(hn::MulAdd(kept, one, hn::Mul(moved, other)), upper + at);
    store(hn::NegMulAdd(moved, one, hn::Mul(kept, other)), lower + at);
  }
}

// Chases the bulge down the rows from `first` to `last`, between which the matrix does not split.
inline void take_qr_step(Tridiagonal& matrix, Index first, Index last, Rows& basis) {
  auto& [diagonal, beside] = matrix;
  const double gap = (diagonal[last - 1] - diagonal[last]) / 2;
  const double corner = beside[last] * beside[last];
  const double shift =
      diagonal[last] - corner / (gap + std::copysign(std::sqrt(gap * gap + corner), gap));
  double pivot = diagonal[first] - shift;
  double bulge = beside[first + 1];
  for (Index row = first; row < last; ++row) {
    const double length = std::sqrt(pivot * pivot + bulge * bulge);
    const double cosine = length > 0 ? pivot / length : 1;
    const double sine = length > 0 ? bulge / length : 0;
    if (row > first) beside[row] = length;
    const double mixed = sine * (diagonal[row + 1] - diagonal[row]) + 2 * cosine * beside[row + 1];
    diagonal[row] += sine * mixed;
    diagonal[row + 1] -= sine * mixed;
    pivot = beside[row + 1] = cosine * mixed - beside[row + 1];
    if (row + 1 < last) {
      bulge = sine * beside[row + 2];
      beside[row + 2] *= cosine;
    }
    rotate_rows(basis[row], basis[row + 1], std::ssize(diagonal), cosine, sine);
  }
}

inline void decompose(const float* values, Index size, float* eigenvectors) {
  float largest = std::numeric_limits<float>::min();
  for (Index at = 0; at < size * size; ++at) {
    if (!std::isfinite(values[at])) return;
    largest = std::max(largest, std::abs(values[at]));
  }
  const auto copy_row = [=](const float* from, float scale, float least, float* to) HWY_ATTR {
    for (Index at = 0; at < size; ++at) {
      const float entry = from[at] * scale;
      to[at] = std::abs(entry) < least ? 0 : entry;
    }
  };
  Rows matrix(size, padded_length(size));
  for (Index row = 0; row < size; ++row)
    copy_row(values + row * size, 1 / largest, kNegligible, matrix[row]);
  Tridiagonal reduced = tridiagonalise(matrix, size);
  Rows basis = basis_of(matrix, size);
  // An eigenvalue takes about two steps.
  Index steps_left = 30 * size;
  for (Index last = size - 1; last > 0; --last) {
    while (!reduced.splits_before(last)) {
      if (--steps_left < 0) return;
      Index first = last - 1;
      while (!reduced.splits_before(first)) --first;
      take_qr_step(reduced, first, last, basis);
    }
  }
  for (Index row = 0; row < size; ++row) copy_row(basis[row], 1, 1e-9F, eigenvectors + row * size);
}

}  // namespace tengen::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

#include "model/cpu/matrices.h"

// Highway compiles the rest of this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "model/cpu/matrices.cpp"
#include <hwy/foreach_target.h>
// Must come after foreach_target.h.
#include <hwy/highway.h>

#include "model/cpu/floats-inl.h"

HWY_BEFORE_NAMESPACE();
namespace tengen::HWY_NAMESPACE {
namespace {

constexpr Index kPanelWidth = 2 * kLanes;

HWY_INLINE void transpose_block(const float* from, Index from_step, float* to, Index to_step) {
  constexpr hn::Full128<float> kTag;
  const auto row = [&](Index number)
                       HWY_ATTR { return hn::LoadU(kTag, from + number * from_step); };
  const auto store_pair = [&](auto even, auto odd, Index number) HWY_ATTR {
    hn::StoreU(hn::InterleaveLower(kTag, even, odd), kTag, to + number * to_step);
    hn::StoreU(hn::InterleaveUpper(kTag, even, odd), kTag, to + (number + 1) * to_step);
  };
  const std::array rows = {row(0), row(1), row(2), row(3)};
  store_pair(hn::InterleaveLower(kTag, rows[0], rows[2]),
             hn::InterleaveLower(kTag, rows[1], rows[3]), 0);
  store_pair(hn::InterleaveUpper(kTag, rows[0], rows[2]),
             hn::InterleaveUpper(kTag, rows[1], rows[3]), 2);
}

void copy_by_rows(const MatrixView& matrix, float* to, Index to_step) {
  const auto [from, rows, columns, row_step, column_step] = matrix;
  Index copied_rows = 0;
  Index copied_columns = 0;
  if (column_step == 1) {
    copied_rows = rows;
    copied_columns = columns / kLanes * kLanes;
    for (Index row = 0; row < rows; ++row) {
      for (Index at = 0; at < copied_columns; at += kLanes)
        store(load(from + row * row_step + at), to + row * to_step + at);
    }
  } else if (row_step == 1) {
    copied_rows = rows / 4 * 4;
    copied_columns = columns / 4 * 4;
    for (Index row = 0; row < copied_rows; row += 4) {
      for (Index at = 0; at < copied_columns; at += 4)
        transpose_block(from + row + at * column_step, column_step, to + row * to_step + at,
                        to_step);
    }
  }
  for (Index row = copied_columns == columns ? copied_rows : 0; row < rows; ++row) {
    for (Index at = row < copied_rows ? copied_columns : 0; at < columns; ++at)
      to[row * to_step + at] = from[row * row_step + at * column_step];
  }
}

bool is_transpose(const MatrixView& one, const MatrixView& other) {
  return one.values == other.values && one.rows == other.columns &&
         one.row_step == other.column_step && one.column_step == other.row_step;
}

// It takes a few columns of `right` at a time, and copies them to where they are contiguous.
void multiply_by_panels(const MatrixView& left, const MatrixView& right, float* product) {
  Rows panel(right.rows, kPanelWidth, Aligned<float>::Unset());
  const Index length = right.columns;
  for (Index first = 0; first < length; first += kPanelWidth) {
    const Index width = std::min(kPanelWidth, length - first);
    if (width < kPanelWidth) std::fill_n(panel[0], right.rows * kPanelWidth, 0.0F);
    copy_by_rows({right.values + first * right.column_step, right.rows, width, right.row_step,
                  right.column_step},
                 panel[0], kPanelWidth);
    // The rows that a symmetric product has above the diagonal are mirrored from earlier panels.
    const Index known = is_transpose(left, right) ? first : 0;
    copy_by_rows({product + first * length, known, width, 1, length}, product + first, length);
    const Product<> part{left.values + known * left.row_step,
                         left.row_step,
                         left.column_step,
                         panel[0],
                         right.rows,
                         kPanelWidth};
    const Index rows = left.rows - known;
    float* const to = product + known * length + first;
    if (width == kPanelWidth) {
      part.compute(rows, [=](Index row, Index at, Vector sum)
                             HWY_ATTR { store(sum, to + row * length + at); });
    } else {
      Rows padded(rows, kPanelWidth);
      part.add_into(rows, padded[0]);
      copy_by_rows({padded[0], rows, width, kPanelWidth, 1}, to, length);
    }
  }
}

}  // namespace
}  // namespace tengen::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tengen {

HWY_EXPORT(copy_by_rows);
HWY_EXPORT(multiply_by_panels);

void copy_matrix(const MatrixView& matrix, float* rows) {
  HWY_DYNAMIC_DISPATCH(copy_by_rows)(matrix, rows, matrix.columns);
}

void multiply_matrices(const MatrixView& left, const MatrixView& right, float* product) {
  HWY_DYNAMIC_DISPATCH(multiply_by_panels)(left, right, product);
}

}  // namespace tengen
#endif

// What the threads of a CUDA block do together. This is the only code that differs between a GPU
// and its emulation.
#pragma once

#include "model/cuda/arguments.h"

#ifdef __CUDACC__
#define TENGEN_DEVICE __device__ __forceinline__
#define TENGEN_UNROLL _Pragma("unroll")
#define TENGEN_UNROLL_4 _Pragma("unroll 4")
#else
#define TENGEN_DEVICE inline
#define TENGEN_UNROLL
#define TENGEN_UNROLL_4
#endif

// NOLINTBEGIN(*-avoid-c-arrays): std::array has no device code.
namespace tengen::kernel {

// The threads of a block, and the rows of a product that each takes at once.
inline constexpr int kThreads = 128;
inline constexpr int kTileRows = 8;

struct alignas(16) Quad {
  float at[kQuad];
};

template <class Function>
TENGEN_DEVICE Quad zip(Quad one, Quad other, Function function) {
  TENGEN_UNROLL
  for (int lane = 0; lane < kQuad; ++lane) one.at[lane] = function(one.at[lane], other.at[lane]);
  return one;
}

TENGEN_DEVICE Quad all(float value) { return {{value, value, value, value}}; }
TENGEN_DEVICE Quad operator+(Quad one, Quad other) {
  return zip(one, other, [](float x, float y) { return x + y; });
}
TENGEN_DEVICE Quad operator*(Quad one, Quad other) {
  return zip(one, other, [](float x, float y) { return x * y; });
}
TENGEN_DEVICE Quad operator*(float factor, Quad quad) { return all(factor) * quad; }
TENGEN_DEVICE void operator+=(Quad& sum, Quad term) { sum = sum + term; }
TENGEN_DEVICE float total(Quad quad) { return quad.at[0] + quad.at[1] + quad.at[2] + quad.at[3]; }

// A NaN passes through, so that the host notices it.
TENGEN_DEVICE Quad clamp(Quad quad, float least) {
  return zip(quad, all(least), [](float x, float low) {
    return x < low ? low : x > kFeatureLimit ? kFeatureLimit : x;
  });
}
// The gradient that passes back through a clamp that gave `clamped`.
TENGEN_DEVICE Quad through_clamp(Quad gradient, Quad clamped, float least) {
  return zip(gradient, clamped,
             [least](float slope, float x) { return x > least && x < kFeatureLimit ? slope : 0; });
}

// Adds to memory that other blocks add to as well.
TENGEN_DEVICE void accumulate(Quad& sum, Quad term) {
#if !defined(__CUDA_ARCH__)
  sum += term;
#elif __CUDA_ARCH__ >= 900
  atomicAdd(reinterpret_cast<float4*>(&sum), {term.at[0], term.at[1], term.at[2], term.at[3]});
#else
  for (int lane = 0; lane < kQuad; ++lane) atomicAdd(&sum.at[lane], term.at[lane]);
#endif
}

// Calls `work(row, column)` for every cell, in any order, and then waits for all threads.
template <class Work>
TENGEN_DEVICE void each(int rows, int columns, Work work) {
#ifdef __CUDA_ARCH__
  for (unsigned cell = threadIdx.x; cell < static_cast<unsigned>(rows * columns); cell += kThreads)
    work(static_cast<int>(cell / columns), static_cast<int>(cell % columns));
  __syncthreads();
#else
  // Going backwards shows up any work that relies on the order.
  for (int cell = rows * columns - 1; cell >= 0; --cell) work(cell / columns, cell % columns);
#endif
}

// The block's shared memory.
struct Scratch {
  Quad partial[kWidestKernelStep / kQuad];
  Quad row[kWidestKernelStep / kQuad];
};
static_assert(kThreads <= kWidestKernelStep / kQuad);

// Folds each column's `term(row, column)` by `join(column, one, other)`, beginning at zero, and
// calls `finish(column, result)`. Several threads share each column.
template <class Term, class Join, class Finish>
TENGEN_DEVICE void fold(Scratch& scratch, int rows, int columns, Term term, Join join,
                        Finish finish) {
  const int parts = columns < kThreads ? kThreads / columns : 1;
  each(parts, columns, [&](int part, int column) {
    Quad result = all(0);
    TENGEN_UNROLL_4
    for (int row = part; row < rows; row += parts) result = join(column, result, term(row, column));
    scratch.partial[part * columns + column] = result;
  });
  each(1, columns, [&](int, int column) {
    Quad result = all(0);
    for (int part = 0; part < parts; ++part)
      result = join(column, result, scratch.partial[part * columns + column]);
    finish(column, result);
  });
}

template <class Term, class Finish>
TENGEN_DEVICE void sum_columns(Scratch& scratch, int rows, int columns, Term term, Finish finish) {
  fold(scratch, rows, columns, term, [](int, Quad one, Quad other) { return one + other; }, finish);
}

// Its columns are quads.
struct Matrix {
  Quad* cells;
  int rows;
  int columns;

  TENGEN_DEVICE Quad& operator()(int row, int column) const {
    return cells[row * columns + column];
  }
  TENGEN_DEVICE float& number(int index) const { return reinterpret_cast<float*>(cells)[index]; }
};

// Calls `finish(row, column, quad)` for each cell of the product.
template <class Finish>
TENGEN_DEVICE void multiply(Scratch& scratch, Matrix left, Matrix right, Finish finish) {
  if (left.rows == 1) {
    sum_columns(
        scratch, right.rows, right.columns,
        [&](int input, int column) { return left.number(input) * right(input, column); },
        [&](int column, Quad sum) { finish(0, column, sum); });
    return;
  }
  // Each thread keeps a tile of the product in registers.
  each((left.rows + kTileRows - 1) / kTileRows, right.columns, [&](int tile, int column) {
    const int first = tile * kTileRows;
    Quad sums[kTileRows] = {};
    for (int inner = 0; inner < left.columns; ++inner) {
      Quad weights[kQuad];
      TENGEN_UNROLL
      for (int lane = 0; lane < kQuad; ++lane) weights[lane] = right(inner * kQuad + lane, column);
      TENGEN_UNROLL
      for (int row = 0; row < kTileRows; ++row) {
        const Quad inputs = left(first + row < left.rows ? first + row : first, inner);
        TENGEN_UNROLL
        for (int lane = 0; lane < kQuad; ++lane) sums[row] += inputs.at[lane] * weights[lane];
      }
    }
    TENGEN_UNROLL
    for (int row = 0; row < kTileRows; ++row) {
      if (first + row < left.rows) finish(first + row, column, sums[row]);
    }
  });
}

// Accumulates the product of `left`'s transpose and `right` in `sum`.
TENGEN_DEVICE void accumulate_product(Matrix sum, Matrix left, Matrix right) {
  each(left.columns, right.columns, [&](int tile, int column) {
    Quad sums[kQuad] = {};
    TENGEN_UNROLL_4
    for (int row = 0; row < left.rows; ++row) {
      const Quad factors = left(row, tile);
      const Quad inputs = right(row, column);
      TENGEN_UNROLL
      for (int lane = 0; lane < kQuad; ++lane) sums[lane] += factors.at[lane] * inputs;
    }
    TENGEN_UNROLL
    for (int lane = 0; lane < kQuad; ++lane)
      accumulate(sum(tile * kQuad + lane, column), sums[lane]);
  });
}

}  // namespace tengen::kernel
// NOLINTEND(*-avoid-c-arrays)

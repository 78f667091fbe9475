// Each kind of step for one position, forwards and backwards.
#pragma once

#include "model/cuda/block.h"

namespace tengen::kernel {

class Steps {
 public:
  TENGEN_DEVICE Steps(const KernelArguments& arguments, int number, Scratch& scratch)
      : arguments_(arguments),
        values_(arguments.values),
        gradients_(arguments.gradients),
        scratch_(scratch),
        number_(number),
        position_(arguments.positions[number]),
        sites_(arguments.sites + position_.first_site),
        pairs_(arguments.pairs + position_.first_pair),
        links_(arguments.links + std::ptrdiff_t{kLinkSlots} * position_.first_site) {}

  TENGEN_DEVICE void forward() const {
    link_sites();
    for (int index = 0; index < arguments_.step_count; ++index) forward(arguments_.steps[index]);
  }

  TENGEN_DEVICE void backward() const {
    for (int index = arguments_.step_count - 1; index >= 0; --index)
      backward(arguments_.steps[index]);
  }

 private:
  TENGEN_DEVICE Matrix result(const KernelArrays& arrays, const KernelStep& step) const {
    const bool is_output = step.width == 1;
    const Extent size = is_output ? arguments_.outputs : arguments_.features;
    float* const first = (is_output ? arrays.outputs : arrays.features) +
                         offset_of(size, step.place, number_, position_);
    return {reinterpret_cast<Quad*>(first), step.is_per_site ? position_.sites : 1,
            step.width / kQuad};
  }
  // It has no cells for kNoStep.
  TENGEN_DEVICE Matrix result(const KernelArrays& arrays, int step) const {
    return step == kNoStep ? Matrix{} : result(arrays, arguments_.steps[step]);
  }
  // Only a product needs to know the rows.
  TENGEN_DEVICE static Matrix tensor(float* array, int offset, int columns, int rows = 0) {
    return {offset == kNoWeights ? nullptr : reinterpret_cast<Quad*>(array + offset), rows,
            columns};
  }

  // A pair is listed under one of its sites, and both need it. A search, unlike atomic appends,
  // keeps the order of each sum the same from call to call.
  TENGEN_DEVICE void link_sites() const {
    each(position_.sites, 1, [&](int site, int) {
      KernelPair* const links = &links_[site * kLinkSlots];
      std::uint16_t count = 0;
      for (int owner = 0, index = 0; owner < position_.sites; ++owner) {
        for (const int end = index + sites_[owner].pairs; index < end; ++index) {
          const KernelPair pair = pairs_[index];
          if (owner == site) links[++count] = pair;
          if (pair.other == site) links[++count] = {static_cast<std::uint16_t>(owner), pair.type};
        }
      }
      links[0].other = count;
    });
  }

  // Mixing is symmetric, so it also passes a gradient back.
  TENGEN_DEVICE Quad mixed(Matrix features, Matrix by_class, int site, int column) const {
    const KernelPair* const links = &links_[site * kLinkSlots];
    const int count = links[0].other;
    Quad sum = features(site, column);
    TENGEN_UNROLL_4
    for (int index = 1; index <= count; ++index) {
      const KernelPair link = links[index];
      sum += features(link.other, column) * by_class(link.type, column);
    }
    return sum;
  }

  TENGEN_DEVICE void forward(const KernelStep step) const {
    const Matrix input = result(values_, step.input);
    const Matrix output = result(values_, step);
    const Matrix weights = tensor(values_.weights, step.weights, output.columns);
    switch (step.operation) {
      case Operation::Patterns:
        return each(output.rows, output.columns, [&](int site, int column) {
          const Matrix table = tensor(values_.table, 0, output.columns);
          Quad sum = sites_[site].is_forbidden ? weights(0, column) : all(0);
          for (const int pattern : sites_[site].patterns) sum += table(pattern, column);
          output(site, column) = step.relu ? clamp(sum, 0) : sum;
        });
      case Operation::Mix:
        return each(output.rows, output.columns, [&](int site, int column) {
          output(site, column) = mixed(input, weights, site, column);
        });
      case Operation::Pool:
        return pool(input, output);
      case Operation::Linear:
        return linear(step, input, output);
      case Operation::Output:
      case Operation::Dot:
        return each(output.rows, 1, [&](int row, int) {
          Quad sum = all(0);
          for (int column = 0; column < input.columns; ++column)
            sum += input(row, column) * output_weights(step, column);
          output.number(row) =
              total(sum) + (step.bias == kNoWeights ? 0 : values_.weights[step.bias]);
        });
      case Operation::Planes:
      case Operation::Convolution:
      case Operation::Cells:
      case Operation::Neighbours:
        return;
    }
  }

  TENGEN_DEVICE void pool(Matrix input, Matrix output) const {
    const int half = input.columns;
    fold(
        scratch_, input.rows, output.columns,
        [&](int site, int column) { return input(site, column < half ? column : column - half); },
        [&](int column, Quad one, Quad other) {
          return zip(one, other, [&](float x, float y) {
            return column < half ? x + y : x > y ? x : y;
          });
        },
        [&](int column, Quad pooled) {
          output(0, column) = (column < half ? kPoolScale : 1) * pooled;
        });
  }

  TENGEN_DEVICE void linear(const KernelStep& step, Matrix input, Matrix output) const {
    const Matrix bias = tensor(values_.weights, step.bias, output.columns);
    const Matrix residual = result(values_, step.residual);
    const Matrix context = result(values_, step.context);
    multiply(scratch_, input,
             tensor(values_.weights, step.transposed, output.columns, input.columns * kQuad),
             [&](int row, int column, Quad sum) {
               if (bias.cells != nullptr) sum += bias(0, column);
               if (context.cells != nullptr) sum += context(0, column);
               if (residual.cells != nullptr) sum += residual(row, column);
               output(row, column) = step.relu ? clamp(sum, 0) : sum;
             });
  }

  // What an Output or Dot step multiplies each row by.
  TENGEN_DEVICE Quad output_weights(const KernelStep& step, int column) const {
    if (step.operation == Operation::Output)
      return tensor(values_.weights, step.weights, 0)(0, column);
    return kDotScale * clamp(result(values_, step.context)(0, column), -kFeatureLimit);
  }

  // The step's readers come after it, so they have all added to its gradient by now.
  TENGEN_DEVICE void backward(const KernelStep step) const {
    const Matrix gradient = result(gradients_, step);
    const Matrix residual = result(gradients_, step.residual);
    if (step.relu || residual.cells != nullptr) {
      const Matrix output = result(values_, step);
      each(gradient.rows, gradient.columns, [&](int row, int column) {
        Quad slope = gradient(row, column);
        if (step.relu) gradient(row, column) = slope = through_clamp(slope, output(row, column), 0);
        if (residual.cells != nullptr) residual(row, column) += slope;
      });
    }
    switch (step.operation) {
      case Operation::Patterns:
        return patterns_backward(step, gradient);
      case Operation::Mix:
        return mix_backward(step, gradient);
      case Operation::Pool:
        return pool_backward(step, gradient);
      case Operation::Linear:
        return linear_backward(step, gradient);
      case Operation::Output:
      case Operation::Dot:
        return output_backward(step, gradient);
      case Operation::Planes:
      case Operation::Convolution:
      case Operation::Cells:
      case Operation::Neighbours:
        return;
    }
  }

  TENGEN_DEVICE void patterns_backward(const KernelStep& step, Matrix gradient) const {
    const Matrix table = tensor(gradients_.table, 0, gradient.columns);
    const Matrix forbidden = tensor(gradients_.weights, step.weights, gradient.columns);
    each(gradient.rows, gradient.columns, [&](int site, int column) {
      const Quad slope = gradient(site, column);
      if (sites_[site].is_forbidden) accumulate(forbidden(0, column), slope);
      for (const int pattern : sites_[site].patterns) accumulate(table(pattern, column), slope);
    });
  }

  TENGEN_DEVICE void mix_backward(const KernelStep& step, Matrix gradient) const {
    const Matrix input = result(values_, step.input);
    const Matrix input_gradient = result(gradients_, step.input);
    const Matrix weights = tensor(values_.weights, step.weights, gradient.columns);
    const Matrix weights_gradient = tensor(gradients_.weights, step.weights, gradient.columns);
    each(gradient.rows, gradient.columns, [&](int site, int column) {
      input_gradient(site, column) += mixed(gradient, weights, site, column);
      const Quad slope = gradient(site, column);
      const Quad features = input(site, column);
      const KernelPair* const first = &pairs_[sites_[site].first_pair];
      for (int index = 0, count = sites_[site].pairs; index < count; ++index) {
        const KernelPair pair = first[index];
        accumulate(weights_gradient(pair.type, column),
                   slope * input(pair.other, column) + gradient(pair.other, column) * features);
      }
    });
  }

  // Sites that tie for a maximum share its gradient.
  TENGEN_DEVICE void pool_backward(const KernelStep& step, Matrix gradient) const {
    const Matrix input = result(values_, step.input);
    const Matrix input_gradient = result(gradients_, step.input);
    const Matrix pooled = result(values_, step);
    const int half = input.columns;
    const auto is_maximum = [&](int site, int column) {
      return zip(input(site, column), pooled(0, half + column),
                 [](float x, float most) { return x == most ? 1.0F : 0.0F; });
    };
    sum_columns(scratch_, input.rows, half, is_maximum, [&](int column, Quad ties) {
      scratch_.row[column] = zip(gradient(0, half + column), ties,
                                 [](float slope, float count) { return slope / count; });
    });
    each(input.rows, half, [&](int site, int column) {
      input_gradient(site, column) +=
          kPoolScale * gradient(0, column) + is_maximum(site, column) * scratch_.row[column];
    });
  }

  TENGEN_DEVICE void linear_backward(const KernelStep& step, Matrix gradient) const {
    const Matrix input = result(values_, step.input);
    const Matrix input_gradient = result(gradients_, step.input);
    const Matrix context = result(gradients_, step.context);
    const Matrix bias = tensor(gradients_.weights, step.bias, gradient.columns);
    sum_columns(
        scratch_, gradient.rows, gradient.columns,
        [&](int row, int column) { return gradient(row, column); },
        [&](int column, Quad sum) {
          if (bias.cells != nullptr) accumulate(bias(0, column), sum);
          if (context.cells != nullptr) context(0, column) += sum;
        });
    multiply(scratch_, gradient, tensor(values_.weights, step.weights, input.columns, step.width),
             [&](int row, int column, Quad sum) { input_gradient(row, column) += sum; });
    accumulate_product(tensor(gradients_.weights, step.weights, input.columns), gradient, input);
  }

  TENGEN_DEVICE void output_backward(const KernelStep& step, Matrix gradient) const {
    const Matrix input = result(values_, step.input);
    const Matrix input_gradient = result(gradients_, step.input);
    each(input.rows, input.columns, [&](int row, int column) {
      input_gradient(row, column) += gradient.number(row) * output_weights(step, column);
      if (step.bias != kNoWeights && column == 0)
        accumulate(tensor(gradients_.weights, step.bias, 1)(0, 0), {{gradient.number(row)}});
    });
    sum_columns(
        scratch_, input.rows, input.columns,
        [&](int row, int column) { return gradient.number(row) * input(row, column); },
        [&](int column, Quad sum) {
          if (step.operation == Operation::Output)
            return accumulate(tensor(gradients_.weights, step.weights, 0)(0, column), sum);
          result(gradients_, step.context)(0, column) += through_clamp(
              kDotScale * sum, result(values_, step.context)(0, column), -kFeatureLimit);
        });
  }

  const KernelArguments& arguments_;
  const KernelArrays& values_;
  const KernelArrays& gradients_;
  Scratch& scratch_;
  int number_;
  KernelPosition position_;
  const KernelSite* sites_;
  const KernelPair* pairs_;
  KernelPair* links_;
};

}  // namespace tengen::kernel

#include "model/torch/batch.h"

#include <ATen/TensorOperators.h>
#include <ATen/ops/empty.h>
#include <ATen/ops/from_blob.h>
#include <ATen/ops/stack.h>
#include <ATen/ops/zeros.h>

namespace tengen {
namespace {

Batch read_planes(const Rules& rules, const NetInput& board,
                  std::span<const Observation> observations) {
  Batch batch{at::empty(
      {std::ssize(observations), rules.height, rules.width, kInputPlanes + rules.extra_planes},
      at::kByte)};
  batch.sites.assign(observations.size(), board.set);
  std::uint8_t* next = batch.planes.data_ptr<std::uint8_t>();
  for (const Observation& seen : observations) {
    for (const Point point : board.sites()) next = write_input_planes(seen, point, next);
  }
  return batch;
}

Batch read_cells(const Rules& rules, InputReader& reader,
                 std::span<const Observation> observations) {
  Batch batch;
  batch.cells = at::empty(
      {std::ssize(observations), rules.area(), kRowsOfACell + 2 * kNeighboursOfACell}, at::kInt);
  batch.sites.assign(observations.size(), reader.input().set);
  int* next = batch.cells.data_ptr<int>();
  for (const Observation& seen : observations) {
    for (const CellSite& site : reader.read(seen).cells) {
      next = std::ranges::copy(site.rows, next).out;
      next = std::ranges::copy(site.neighbours, next).out;
      next = std::ranges::copy(site.classes, next).out;
    }
  }
  return batch;
}

}  // namespace

Batch read_batch(const Plan& plan, const Rules& rules, InputReader& reader,
                 std::span<const Observation> observations) {
  if (plan.is_resnet()) return read_planes(rules, reader.input(), observations);
  if (!plan.reads_patterns()) return read_cells(rules, reader, observations);
  const std::int64_t count = std::ssize(observations);
  const at::Tensor numbers = at::zeros({2, count, rules.area(), kDirections}, at::kLong);
  const at::Tensor flags = at::zeros({2, count, rules.area(), 1});
  auto number = numbers.accessor<std::int64_t, 4>();
  auto flag = flags.accessor<float, 4>();
  Batch batch;
  // Each link's position, sender, receiver and class.
  std::vector<std::int64_t> links;
  int rows = 1;
  for (int position = 0; position < count; ++position, batch.line_total += line_count(rules)) {
    const NetInput& input = reader.read(observations[position]);
    batch.sites.push_back(input.set);
    rows = std::max(rows, input.count);
    for (int site = 0; const Point point : input.sites()) {
      for (int direction = 0; direction < kDirections; ++direction) {
        number[0][position][site][direction] = input.patterns[site][direction];
        number[1][position][site][direction] =
            batch.line_total + reader.site_reader().lines_of(point)[direction];
      }
      flag[0][position][site][0] = 1;
      flag[1][position][site][0] = input.observation->forbidden.contains(point) ? 1 : 0;
      for (const auto [other, type] : input.pairs_of(site))
        links.insert(links.end(), {position, site, other, type, position, other, site, type});
      ++site;
    }
  }
  batch.patterns = numbers[0].narrow(1, 0, rows).contiguous();
  batch.lines = numbers[1].narrow(1, 0, rows).contiguous();
  batch.flags = flags.narrow(2, 0, rows);
  const at::Tensor link = at::from_blob(links.data(), {std::ssize(links) / 4, 4}, at::kLong).t();
  batch.links = at::stack({link[0] * rows + link[1], link[0] * rows + link[2], link[3]});
  return batch;
}

}  // namespace tengen

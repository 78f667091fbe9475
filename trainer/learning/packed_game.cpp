#include "trainer/learning/packed_game.h"

#include "game/mechanics.h"

namespace tengen {
namespace {

using SamplePlanes = InlineVector<PointSet*, 5 + kMostExtraPlanes>;

SamplePlanes planes_of(Sample& sample) {
  Observation& seen = sample.observation;
  SamplePlanes planes;
  for (PointSet* const plane :
       {&seen.own, &seen.opponent, &seen.forbidden, &sample.final_own, &sample.final_opponent})
    planes.push_back(plane);
  for (PointSet& plane : seen.extra) planes.push_back(&plane);
  return planes;
}

}  // namespace

PackedGame::PackedGame(const Rules& rules, const GameRecord& game)
    : cells_(game.searches.size() * rules.area()) {
  Position position(rules);
  for (const Point move : game.moves) position.play(move);
  const auto owners =
      position.is_over() ? rules.mechanics->owners(position) : std::array<PointSet, 2>();
  position = position.after_moves(game.opening_length());
  for (std::size_t search = 0; search < game.searches.size(); ++search) {
    const int mover = index_of(position.to_move());
    Sample sample{.observation = observe(position),
                  .policy = {},
                  .final_own = owners[mover],
                  .final_opponent = owners[1 - mover]};
    for (int bit = 1; const PointSet* const plane : planes_of(sample)) {
      for (const Point point : *plane) cells_[search * rules.area() + rules.cell(point)] |= bit;
      bit *= 2;
    }
    phases_.push_back(static_cast<std::uint8_t>(sample.observation.phase));
    for (const Point move : sample.observation.legal) moves_.push_back(move);
    first_moves_.push_back(static_cast<int>(moves_.size()));
    position.play(game.moves[position.move_count()]);
  }
  moves_.shrink_to_fit();
}

void PackedGame::unpack(int search, const Rules& rules, const Symmetry& symmetry,
                        Sample& sample) const {
  Observation& seen = sample.observation;
  seen.phase = phases_[search];
  seen.extra.resize(rules.extra_planes);
  const SamplePlanes planes = planes_of(sample);
  const std::uint16_t* cell = &cells_[std::ptrdiff_t{search} * rules.area()];
  for (int y = 0; y < rules.height; ++y) {
    for (int x = 0; x < rules.width; ++x) {
      const Point image = symmetry(Point(x, y));
      for_each_bit(unsigned{*cell++}, [&](int plane) { planes[plane]->insert(image); });
    }
  }
  for (int move = first_moves_[search]; move < first_moves_[search + 1]; ++move)
    seen.legal.insert(symmetry.of_move(moves_[move]));
}

}  // namespace tengen

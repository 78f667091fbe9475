#include "tests/helpers/helpers.h"

#include <cstdlib>
#include <fstream>

#include "support/error.h"
#include "support/file_lines.h"
#include "support/files.h"

namespace tengen {

namespace fs = std::filesystem;

void PrintTo(const PointSet& points, std::ostream* out) {
  for (const Point point : points) *out << to_string(point) << ' ';
}

std::vector<Rules> varied_rules() {
  std::vector<Rules> all;
  for (const char* const name :
       {"tictactoe", "mnk:4x3x2", "mnk:6x5x4", "mnk:3x22x4", "mnk:10x9x7", "gomoku:9", "gomoku:22",
        "standard:9x8", "renju:9", "renju", "connect6:9", "connect6:22x7", "caro:9", "caro6:8x22",
        "caro6:22x8", "connect4", "connect4:9x22"}) {
    all.push_back(parse_rules(name));
  }
  return all;
}

Point point(std::string_view name) { return points(name).first(); }

PointSet points(std::string_view names) {
  PointSet set;
  for (const Point one : parse_points(names, parse_rules("gomoku:22"))) set.insert(one);
  return set;
}

Position after(std::string_view game, std::string_view moves) {
  return parse_position(moves, parse_rules(game));
}

Position diagram(std::string_view game, Color to_move, const std::vector<std::string>& rows) {
  Board board(parse_rules(game));
  int y = static_cast<int>(rows.size());
  for (std::string row : rows) {
    std::erase(row, ' ');
    --y;
    for (int x = 0; x < std::ssize(row); ++x) {
      if (row[x] != '.') board.put({x, y}, row[x] == 'X' ? Color::Black : Color::White);
    }
  }
  return {board, to_move};
}

Point clustered_move(const Position& position, Random& random) {
  const PointSet legal = position.legal_moves();
  const PointSet near = legal & position.board().stones(position.to_move()).grown(1);
  const PointSet& moves = near.empty() || random.chance(0.25) ? legal : near;
  return moves.nth(random.below(moves.size()));
}

void for_random_positions(const Rules& rules, int games,
                          const std::function<void(const Position&)>& visit) {
  Random random(7);
  for (int game = 0; game < games; ++game) {
    for (Position position(rules); !position.is_over();
         position.play(clustered_move(position, random))) {
      visit(position);
      if (testing::Test::HasFailure())
        FAIL() << to_string(rules) << ' ' << to_string(position.moves());
    }
  }
}

bool wins_within(Position& position, Color winner, int stones) {
  if (position.is_over() || stones == 0) return position.result() == win_for(winner);
  const bool chooses = position.to_move() == winner;
  for (const Point move : position.legal_moves()) {
    position.play(move);
    const bool wins = wins_within(position, winner, stones - 1);
    position.undo();
    if (wins == chooses) return chooses;
  }
  return !chooses;
}

std::string error_of(const std::function<void()>& action) {
  try {
    action();
  } catch (const InputError& error) {
    return error.what();
  }
  return "no error";
}

fs::path test_data() {
  const char* const folder = std::getenv("TENGEN_TEST_DATA");  // NOLINT(concurrency-mt-unsafe)
  return folder != nullptr ? folder : "";
}

std::vector<Position> listed_positions(const fs::path& file) {
  std::vector<Position> positions;
  visit_lines(file, [&](std::string_view line) {
    if (!line.starts_with('#')) positions.push_back(after("gomoku", line));
    return true;
  });
  return positions;
}

std::vector<Position> forced_wins() {
  return listed_positions(TENGEN_SOURCE_DIR "/tests/search/forced_wins.txt");
}

Scratch::Scratch() {
  std::string name = fs::temp_directory_path() / "tengen test XXXXXX";
  if (mkdtemp(name.data()) == nullptr) throw std::runtime_error("cannot make " + name);
  path_ = name;
}

Scratch::~Scratch() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

fs::path Scratch::write(std::string_view name, std::string_view bytes) const {
  std::ofstream(path_ / name, std::ios::binary) << bytes;
  return path_ / name;
}

fs::path Scratch::script(std::string_view name, std::string_view body) const {
  fs::path file = write(name, "#!/bin/sh\n" + std::string(body) + '\n');
  fs::permissions(file, fs::perms::owner_all);
  return file;
}

std::string contents(const fs::path& file) { return read_file(file, 100 * kMebibyte); }

void FlatEvaluator::evaluate(std::span<const Leaf> leaves, std::span<Evaluation> evaluations) {
  for (std::size_t index = 0; index < leaves.size(); ++index) {
    evaluations[index] = {value_ ? value_(leaves[index].observation) : 0, leaves[index].moves};
  }
}

}  // namespace tengen

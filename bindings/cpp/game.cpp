#include "bindings/cpp/internals.h"
#include "game/notation.h"
#include "selfplay/examples.h"
#include "support/error.h"

namespace tengen::v1 {
namespace {

tengen::Point on_board(Point point, const Rules& rules) {
  if (!rules.contains(point.x, point.y))
    throw InputError("({}, {}) is off the {}x{} board", point.x, point.y, rules.width,
                     rules.height);
  return {point.x, point.y};
}

bool is_pass(Point point) { return point.x == kPass.x && point.y == kPass.y; }

std::vector<Point> listed(const auto& points) {
  std::vector<Point> list;
  list.reserve(points.size());
  for (const tengen::Point point : points) list.push_back(public_move(point));
  return list;
}

// The colour for which `holds` is true, if any.
Stone stone_where(const auto& holds) {
  if (holds(Color::Black)) return Stone::Black;
  return holds(Color::White) ? Stone::White : Stone::None;
}

}  // namespace

tengen::Point own_move(Point point, const Rules& rules) {
  return rules.has_pass && is_pass(point) ? kPassMove : on_board(point, rules);
}

std::string to_string(Point point) {
  if (is_pass(point)) return std::string(tengen::kPass);
  return tengen::to_string(on_board(point, {.width = kMaxSide, .height = kMaxSide}));
}

Stop::Stop() : state_(std::make_shared<State>()) {}

void Stop::request() const { state_->source.request_stop(); }

Game::Game(const std::string& name)
    : state_(std::make_unique<State>(State{Position(parse_rules(name))})) {}

Game::Game(const Game& other) : state_(std::make_unique<State>(*other.state_)) {}

Game& Game::operator=(const Game& other) {
  if (this != &other) *state_ = *other.state_;
  return *this;
}

Game::~Game() = default;

std::string Game::name() const { return tengen::to_string(state_->position.rules()); }

int Game::width() const { return state_->position.rules().width; }

int Game::height() const { return state_->position.rules().height; }

Stone Game::at(Point point) const {
  const Board& board = state_->position.board();
  const tengen::Point place = on_board(point, board.rules());
  return stone_where([&](Color color) { return board.stones(color).contains(place); });
}

std::vector<Point> Game::moves() const { return listed(state_->position.moves()); }

Stone Game::to_move() const {
  return stone_where([&](Color color) { return state_->position.is_turn_of(color); });
}

Stone Game::winner() const {
  return stone_where([&](Color color) { return state_->position.result() == win_for(color); });
}

std::vector<Point> Game::legal_moves() const {
  return listed(state_->position.is_over() ? PointSet() : state_->position.legal_moves());
}

int Game::stones_left() const {
  return state_->position.is_over() ? 0 : state_->position.stones_left();
}

std::string Game::drawing() const {
  return draw_board(state_->position) + describe_state(state_->position);
}

std::vector<std::uint8_t> Game::planes() const { return example_planes(state_->position); }

std::vector<Point> Game::read_moves(const std::string& text) const {
  return listed(parse_moves(text, state_->position));
}

void Game::play(Point point) {
  play_listed(state_->position, own_move(point, state_->position.rules()));
}

void Game::undo() {
  if (state_->position.move_count() == 0) throw InputError("there is no move to undo");
  state_->position.undo();
}

}  // namespace tengen::v1

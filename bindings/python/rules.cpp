// A game in Python, as a plugin whose functions call the package's `Adapter`.
#include <algorithm>
#include <atomic>
#include <bit>
#include <cstring>
#include <list>
#include <unordered_map>

#include "bindings/python/bindings.h"
#include "game/plugin/board_game_mechanics.h"
#include "game/plugin/plugin.h"

namespace tengen::python {
namespace {

using game_v2::State;
using game_v2::Stone;

// Python has 1 for Black, -1 for White and 0 for neither.
char sign_of(Stone stone) {
  return static_cast<char>(stone == Stone::Black ? 1 : stone == Stone::White ? -1 : 0);
}

// A method of the adapter. It takes a state's bytes and some small numbers, and returns bytes.
class Method {
 public:
  explicit Method(nb::object method) : method_(share(std::move(method))) {}

  // A search replays its lines, so two thirds of its questions have been asked a moment before.
  // Each thread remembers only its own, and `check` therefore still sees an answer that changes.
  // The answer is valid until the thread's next question.
  std::string_view ask(const std::string& state, auto... numbers) const {
    constexpr std::size_t kMostAnswers = 16'384;
    thread_local std::unordered_map<std::string, std::string> answers;
    std::string question = state;
    (question.push_back(static_cast<char>(numbers)), ...);
    question.append(identity_.begin(), identity_.end());
    if (const auto known = answers.find(question); known != answers.end()) return known->second;
    std::string answer;
    {
      const WithGil gil;
      const auto bytes =
          nb::cast<nb::bytes>((*method_)(nb::bytearray(state.data(), state.size()), numbers...));
      answer.assign(bytes.c_str(), bytes.size());
    }
    if (answers.size() >= kMostAnswers) answers.clear();
    return answers[std::move(question)] = std::move(answer);
  }

 private:
  // A method that has been freed must not pass its answers on, as it could with its address.
  static std::uint32_t new_number() {
    static std::atomic<std::uint32_t> count = 0;
    return count++;
  }

  SharedObject method_;
  std::array<char, 4> identity_ = std::bit_cast<decltype(identity_)>(new_number());
};

class PythonGame {
 public:
  explicit PythonGame(const nb::object& adapter)
      : name_(nb::cast<std::string>(adapter.attr("name"))),
        summary_(nb::cast<std::string>(adapter.attr("summary"))) {
    const auto number = [&](const char* key) { return nb::cast<int>(adapter.attr(key)); };
    for (const nb::handle step : adapter.attr("displacements"))
      displacements_.push_back({nb::cast<int>(step[1]), nb::cast<int>(step[0])});
    described_ = {.name = name_.c_str(),
                  .summary = summary_.c_str(),
                  .width = number("width"),
                  .height = number("height"),
                  .symmetries = static_cast<unsigned>(number("symmetries")),
                  .look = static_cast<game_v2::Look>(number("look")),
                  .displacements = displacements_.data(),
                  .displacement_count = static_cast<int>(displacements_.size()),
                  .has_pass = number("has_pass") != 0,
                  .repetition = static_cast<game_v2::Repetition>(number("repetition")),
                  .loses_without_move = number("loses_without_move") != 0,
                  .extra_planes = number("extra_planes")};
    memory_bytes_ = number("memory_bytes");
    area_ = described_.width * described_.height;
  }

  // A function that the adapter has as None is left to Tengen.
  Rules add(const nb::object& adapter, const std::string& path) const {
    GameFunctions functions;
    functions.are_in_python = true;
    functions.legal_moves = [](const State& state, game_v2::MoveList& moves) {
      for (int cell = 0; cell < state.width * state.height; ++cell) {
        if (state.stones[cell] == Stone::None)
          moves.add(game_v2::Move::at({cell % state.width, cell / state.width}));
      }
    };
    const auto connect = [&](const char* name, auto& function, auto method) {
      if (adapter.attr(name).is_none()) return;
      function = [this, method, own = Method(adapter.attr(name))](auto&&... arguments) {
        return (this->*method)(own, arguments...);
      };
    };
    connect("start", functions.start, &PythonGame::start);
    connect("legal_moves", functions.legal_moves, &PythonGame::legal_moves);
    connect("play", functions.play, &PythonGame::play);
    connect("score", functions.scores, &PythonGame::scores);
    connect("label", functions.label, &PythonGame::label);
    connect("planes", functions.planes, &PythonGame::planes);
    return add_plugin(described_, std::move(functions), path);
  }

 private:
  // Python has a state as its memory, its board, the side to move and the outcome.
  std::string bytes_of(const State& state) const {
    std::string bytes(state.memory.begin(), state.memory.begin() + memory_bytes_);
    std::transform(state.stones.begin(), state.stones.begin() + area_, std::back_inserter(bytes),
                   sign_of);
    return bytes + sign_of(state.to_move) + static_cast<char>(state.outcome);
  }

  // The adapter has checked all that it returns, except for the numbers on the board.
  void take(std::string_view bytes, State& state) const {
    const auto stone_of = [&](char byte) {
      const auto sign = static_cast<std::int8_t>(byte);
      if (sign < -1 || sign > 1)
        throw InputError("{}: it puts {} on the board, which holds only 1, -1 and 0", name_, sign);
      return sign == 0 ? Stone::None : sign > 0 ? Stone::Black : Stone::White;
    };
    std::ranges::copy(bytes.substr(0, memory_bytes_), state.memory.begin());
    std::ranges::transform(bytes.substr(memory_bytes_, area_), state.stones.begin(), stone_of);
    state.to_move = stone_of(bytes[memory_bytes_ + area_]);
    state.outcome = static_cast<game_v2::Outcome>(bytes.back());
  }

  void start(const Method& method, State& state) const { take(method.ask(bytes_of(state)), state); }

  void play(const Method& method, State& state, game_v2::Move move) const {
    take(method.ask(bytes_of(state), move.from.y, move.from.x, move.to.y, move.to.x), state);
  }

  // Python returns a byte for each entry of the policy.
  void legal_moves(const Method& method, const State& state, game_v2::MoveList& moves) const {
    const std::string_view mask = method.ask(bytes_of(state));
    for (int index = 0; index < std::ssize(mask); ++index) {
      if (mask[index] == 0) continue;
      if (index == area_ * std::max(described_.displacement_count, 1))
        return moves.add(game_v2::Move::pass());
      const game_v2::Point from{index % state.width, index % area_ / state.width};
      const auto [x, y] = displacements_.empty() ? game_v2::Point{} : displacements_[index / area_];
      moves.add({from, {from.x + x, from.y + y}});
    }
  }

  std::array<int, 2> scores(const Method& method, const State& state) const {
    std::array<std::int32_t, 2> both{};
    std::memcpy(both.data(), method.ask(bytes_of(state)).data(), sizeof both);
    return both;
  }

  char label(const Method& method, const State& state, game_v2::Point point) const {
    return method.ask(bytes_of(state), point.y, point.x).front();
  }

  // Python returns a byte for each cell of each plane.
  void planes(const Method& method, const State& state, std::span<unsigned> cells) const {
    for (int index = 0; const char is_set : method.ask(bytes_of(state))) {
      if (is_set != 0) cells[index % area_] |= 1U << (index / area_);
      ++index;
    }
  }

  std::string name_;
  std::string summary_;
  std::vector<game_v2::Point> displacements_;
  game_v2::Game described_;
  int area_ = 0;
  int memory_bytes_ = 0;
};

}  // namespace

void bind_rules(nb::module_& module) {
  module.def("add_rules", [](const nb::object& adapter, const std::string& path) {
    // Like a library, a game stays loaded for as long as the process lives.
    static std::list<PythonGame> games;
    return games.emplace_back(adapter).add(adapter, path);
  });
}

}  // namespace tengen::python

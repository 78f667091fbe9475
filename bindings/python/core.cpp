// tengen._core binds the installed library directly. The package's Python files wrap it.
#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/function.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>
#include <tengen/engine.h>

#include <system_error>

namespace {

namespace nb = nanobind;
using namespace tengen::v1;
using WithoutGil = nb::call_guard<nb::gil_scoped_release>;

// The array takes ownership of the numbers, without a copy.
template <class Number>
nb::object array_of(std::vector<Number> numbers) {
  auto owned = std::make_unique<std::vector<Number>>(std::move(numbers));
  const nb::capsule owner(
      owned.get(), [](void* held) noexcept { delete static_cast<std::vector<Number>*>(held); });
  std::vector<Number>& kept = *owned.release();
  return nb::ndarray<nb::numpy, Number>(kept.data(), {kept.size()}, owner).cast();
}

class PythonPlayer final : public Player {
 public:
  // Each call gets a copy of the game.
  using Choose = std::function<Point(Game)>;
  using NewGame = std::function<void(std::uint64_t)>;

  PythonPlayer(const Choose& choose, const NewGame& new_game)
      : choose_(choose), new_game_(new_game) {}

  void new_game(std::uint64_t seed) override { new_game_(seed); }
  Point choose(const Game& game, double /*milliseconds*/) override { return choose_(game); }

 private:
  const Choose& choose_;
  const NewGame& new_game_;
};

void translate(const std::exception_ptr& failure, void* /*payload*/) {
  try {
    std::rethrow_exception(failure);
  } catch (const std::system_error& error) {
    PyErr_SetString(PyExc_OSError, error.what());
  } catch (const nb::builtin_exception&) {
    throw;
  } catch (const std::runtime_error& error) {
    PyErr_SetString(PyExc_ValueError, error.what());
  }
}

void bind_game(nb::module_& module) {
  nb::class_<Point>(module, "Point").def(nb::init<int, int>()).def("__str__", [](Point point) {
    return to_string(point);
  });
  const auto number = [](Stone stone) { return static_cast<int>(stone); };
  nb::class_<Game>(module, "Game")
      .def(nb::init<const std::string&>())
      .def("copy", [](const Game& game) { return game; })
      .def("name", &Game::name)
      .def("width", &Game::width)
      .def("height", &Game::height)
      .def("at", [=](const Game& game, Point point) { return number(game.at(point)); })
      .def("to_move", [=](const Game& game) { return number(game.to_move()); })
      .def("winner", [=](const Game& game) { return number(game.winner()); })
      .def("moves", &Game::moves)
      .def("legal_moves", &Game::legal_moves)
      .def("stones_left", &Game::stones_left)
      .def("drawing", &Game::drawing)
      .def("planes", [](const Game& game) { return array_of(game.planes()); })
      .def("read_moves", &Game::read_moves)
      .def("play", &Game::play)
      .def("undo", &Game::undo);
}

nb::dict rate_player(const PythonPlayer::Choose& choose, const PythonPlayer::NewGame& new_game,
                     const MatchSettings& settings, const Stop& stop) {
  Rating rating;
  {
    const nb::gil_scoped_release released;
    rating = rate([&] { return std::make_unique<PythonPlayer>(choose, new_game); }, settings, stop);
  }
  nb::dict figures;
  figures["elo"] = rating.elo;
  figures["elo_low"] = rating.elo_low;
  figures["elo_high"] = rating.elo_high;
  figures["wins"] = rating.wins;
  figures["draws"] = rating.draws;
  figures["losses"] = rating.losses;
  figures["forfeits"] = rating.forfeits;
  return figures;
}

nb::tuple flat_examples(const ExampleSettings& settings, const Stop& stop) {
  Examples examples;
  {
    const nb::gil_scoped_release released;
    examples = self_play(settings, stop);
  }
  nb::dict arrays;
  arrays["planes"] = array_of(std::move(examples.planes));
  arrays["policy"] = array_of(std::move(examples.policy));
  arrays["value"] = array_of(std::move(examples.value));
  arrays["result"] = array_of(std::move(examples.result));
  arrays["game"] = array_of(std::move(examples.game));
  return nb::make_tuple(examples.height, examples.width, arrays);
}

}  // namespace

// NOLINTNEXTLINE(performance-unnecessary-value-param): the macro declares it.
NB_MODULE(_core, module) {
  using Text = const std::string&;
  nb::register_exception_translator(translate);
  // A notebook may hold objects until the interpreter ends.
  nb::set_leak_warnings(false);
  bind_game(module);
  nb::class_<Stop>(module, "Stop").def(nb::init<>()).def("request", &Stop::request);
  nb::class_<Engine>(module, "Engine")
      .def(nb::init<Text>())
      .def("new_game", &Engine::new_game, WithoutGil())
      .def("choose", nb::overload_cast<const Game&, double, const Stop&>(&Engine::choose),
           WithoutGil())
      .def(
          "analyze",
          [](Engine& engine, const Game& game, Text exclude, Text only, int lines,
             const Stop& stop) { return engine.analyze(game, {exclude, only, lines}, stop); },
          WithoutGil());
  module.def("usable_cores", &usable_cores);
  module.def("rate", [](const PythonPlayer::Choose& choose, const PythonPlayer::NewGame& new_game,
                        Text game, Text opponent, int games, double milliseconds,
                        std::uint64_t seed, const Stop& stop) {
    return rate_player(choose, new_game, {game, opponent, games, milliseconds, seed}, stop);
  });
  module.def("self_play", [](Text net, Text game, int games, int simulations, std::uint64_t seed,
                             int threads, const Stop& stop) {
    return flat_examples({net, game, games, simulations, seed, threads}, stop);
  });
}

#include "frontends/terminal/full_screen.h"

#include <algorithm>

#include "arena/players/difficulty.h"
#include "frontends/analysis/annotation.h"
#include "frontends/terminal/background_review.h"
#include "frontends/terminal/commands.h"
#include "frontends/terminal/view.h"
#include "game/notation.h"
#include "support/text.h"

namespace tengen::terminal {
namespace {

constexpr std::size_t kLongestCommand = 4096;
constexpr std::string_view kWelcome = "Click a point, type one, or use the arrows and Enter.";
constexpr std::string_view kHelp =
    "Type a move such as a1, or a command or its first letters: undo, redo, hint, save FILE, "
    "opponent PLAYER, black PLAYER, white PLAYER, rematch, pause, resign, pass, comment TEXT, "
    "review, quit.";

class FullScreen {
 public:
  FullScreen(Screen& screen, LiveGame& live)
      : screen_(screen), live_(live), prompt_{rules().centre(), "", std::string(kWelcome)} {}

  void run(const std::stop_token& stop) {
    while (!quits_ && !stop.stop_requested()) {
      try {
        live_.advance();
        follow_review();
        prompt_.cursor = aimed_move(live_.position(), prompt_.cursor);
        view_.draw(screen_, live_, prompt_);
        take(screen_.show_and_read());
      } catch (const std::runtime_error& error) {
        // A mistyped point or a full disk is no reason to lose the game.
        say(error.what());
        prompt_.is_error = true;
      }
    }
  }

 private:
  const Rules& rules() const { return live_.position().rules(); }

  void say(std::string_view message) {
    prompt_.message = message;
    prompt_.is_error = false;
  }

  void take(const Input& input) {
    using Kind = Input::Kind;
    std::string& typed = prompt_.typed;
    if (input.kind == Kind::Leave) quits_ = true;
    if (input.kind == Kind::Cancel) {
      typed.clear();
      prompt_.lifted = {};
    }
    if (input.kind == Kind::Click) click(input.column, input.row);
    if (input.kind == Kind::Arrow) {
      const int up = rules().rows_from_top ? input.row : -input.row;
      prompt_.cursor = {std::clamp(prompt_.cursor.x() + input.column, 0, rules().width - 1),
                        std::clamp(prompt_.cursor.y() + up, 0, rules().height - 1)};
    }
    if (input.kind == Kind::Erase) {
      // A character's later bytes in UTF-8 all begin with the bits 10.
      while (typed.size() > 1 && (typed.back() & 0xC0) == 0x80) typed.pop_back();
      if (!typed.empty()) typed.pop_back();
    }
    const bool places =
        input.kind == Kind::Enter || (input.kind == Kind::Text && input.text == ' ');
    if (places && typed.empty()) {
      point_at(prompt_.cursor);
    } else if (input.kind == Kind::Enter) {
      execute(std::exchange(typed, ""));
    } else if (input.kind == Kind::Text && typed.size() < kLongestCommand) {
      typed += input.text;
    }
  }

  void click(int column, int row) {
    if (const Point point = view_.point_at(column, row)) point_at(point);
    const std::string_view button = view_.button_at(column, row);
    if (!button.empty()) execute(button);
  }

  void point_at(Point point) {
    const Position& position = live_.position();
    if (!rules().moves_pieces()) return take_step(to_string(aimed_move(position, point)));
    prompt_.cursor = point;
    const Point lifted = std::exchange(prompt_.lifted, {});
    const auto is_legal = [&](Point from) {
      const Point move = move_between(from, point, rules());
      return move && position.can_play(move);
    };
    if (lifted && is_legal(lifted)) return take_step(to_string(lifted) + to_string(point));
    if (lifted == point) return say("");
    if (destinations(position, point).empty() && is_legal(point))
      return take_step(to_string(point));
    if (destinations(position, point).empty())
      throw InputError("no piece can move {} {}", lifted ? "to" : "from", to_string(point));
    prompt_.lifted = point;
    say("Now choose where the piece goes.");
  }

  void take_step(std::string_view words) {
    live_.change([&](Session& session) { session.say(words); });
    if (const auto moves = live_.position().moves(); !moves.empty()) put_cursor_on(moves.back());
    say("");
  }

  void put_cursor_on(Point move) {
    if (move != kPassMove) prompt_.cursor = ends_of(move, rules()).to;
  }

  std::vector<TypedCommand> commands() {
    const auto plain = [](std::function<void()> action) {
      return [action = std::move(action)](std::string_view) {
        action();
        return std::string();
      };
    };
    const auto seating = [this](std::string_view name, int seat) {
      return TypedCommand{
          name, [=, this](std::string_view player) { return change_seat(name, seat, player); }};
    };
    const Session& session = live_.session();
    std::vector<TypedCommand> all = game_commands(live_);
    // These come before "resign" and "pass", so that an abbreviation means the harmless command.
    all.insert(std::ranges::find(all, "resign", &TypedCommand::name),
               {seating("opponent", live_.opponent()),
                seating("black", session.seat_of(Color::Black)),
                seating("white", session.seat_of(Color::White)),
                {"rematch", plain([this] { live_.rematch(); })},
                {"pause", plain([this] {
                   live_.change([](Session& game) { game.set_paused(!game.state().is_paused); });
                 })},
                {"quit", plain([this] { quits_ = true; })},
                {"exit", plain([this] { quits_ = true; })}});
    all.push_back({"review", [this](std::string_view) { return review(); }});
    return all;
  }

  void execute(std::string_view line) {
    prompt_.lifted = {};
    if (is_a_step(line, live_.session())) return take_step(line);
    const auto [word, rest] = split_command(line);
    // An abbreviation means the first command that it matches.
    for (const TypedCommand& command : commands()) {
      if (!command.name.starts_with(word)) continue;
      if (command.name != "save" || !rest.empty()) return say(command.run(rest));
      prompt_.typed = "save game.sgf";
      return say("Name a .sgf, .lib, .psq or .txt file, and press Enter.");
    }
    say(kHelp);
  }

  std::string change_seat(std::string_view command, int seat, std::string_view player) {
    if (!player.empty()) {
      live_.seat(seat, player);
      return "";
    }
    prompt_.typed = fmt::format("{} ", command);
    std::string names;
    for (const Difficulty& difficulty : difficulties(rules()))
      names += fmt::format("{}, ", difficulty.name);
    return fmt::format("Type {}human, a run or any other player.", names);
  }

  // Starts a review, or shows its next mistake.
  std::string review() {
    if (!review_) {
      review_.emplace(live_);
      mistakes_shown_ = 0;
    }
    awaits_review_ = !review_->is_ready();
    if (awaits_review_) return review_->progress();
    const std::vector<ReviewedMove>& mistakes = review_->mistakes();
    if (mistakes.empty()) return "The review found no mistake.";
    const std::size_t index = mistakes_shown_++ % mistakes.size();
    review_->show(mistakes[index]);
    put_cursor_on(mistakes[index].best);
    return fmt::format("{} of {}. {} Review again for the next.", index + 1, mistakes.size(),
                       describe_mistake(mistakes[index], rules()));
  }

  void follow_review() {
    if (review_ && !review_->is_current()) review_.reset();
    if (review_ && awaits_review_) say(review());
  }

  Screen& screen_;
  LiveGame& live_;
  View view_;
  Prompt prompt_;
  std::optional<BackgroundReview> review_;
  bool awaits_review_ = false;
  std::size_t mistakes_shown_ = 0;
  bool quits_ = false;
};

}  // namespace

void play_full_screen(Screen& screen, LiveGame& live, const std::stop_token& stop) {
  FullScreen(screen, live).run(stop);
}

}  // namespace tengen::terminal

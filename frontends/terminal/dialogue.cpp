#include "frontends/terminal/dialogue.h"

#include <fmt/ranges.h>

#include <istream>
#include <ostream>

#include "frontends/analysis/annotation.h"
#include "frontends/terminal/background_review.h"
#include "frontends/terminal/commands.h"
#include "game/games/games.h"
#include "game/notation.h"
#include "support/line_input.h"
#include "support/text.h"

namespace tengen {
namespace {

class Dialogue {
 public:
  Dialogue(LiveGame& live, std::istream& input, std::ostream& output)
      : live_(live), session_(live.session()), input_(input), output_(output) {}

  void run() {
    print_seats();
    if (seat(Color::Black).is_person || seat(Color::White).is_person) print_help();
    while (!quits_ && session_.seat_to_act()) {
      const int black = session_.seat_of(Color::Black);
      session_.is_persons_turn() ? person_turn() : engine_turn();
      if (session_.seat_of(Color::Black) != black) print_seats();
    }
    if (live_.position().is_over()) output_ << '\n' << draw_board(live_.position());
    if (!quits_) output_ << printable(session_.describe()) << '\n';
    output_ << moves_text(session_.record(), session_.state().node) << std::flush;
  }

  // Accepts review, save and comment. Any other line ends it, since a script may have more moves
  // than its game had.
  void after_game(const std::function<bool()>& expects_more) {
    while (!quits_ && expects_more()) {
      try {
        const std::string line = read_line(input_).value_or("");
        const std::string word = split_command(without_byte_order_mark(line)).first;
        if (word != "review" && word != "save" && word != "comment") return;
        execute(without_byte_order_mark(line));
      } catch (const std::runtime_error& error) {
        output_ << "Try again: " << error.what() << ".\n";
      }
      output_ << std::flush;
    }
  }

 private:
  void review() {
    BackgroundReview review(live_);
    const std::vector<ReviewedMove>& mistakes = review.mistakes();
    output_ << fmt::format("The review found {} mistake{}.\n", mistakes.size(),
                           mistakes.size() == 1 ? "" : "s");
    for (const ReviewedMove& mistake : mistakes)
      output_ << describe_mistake(mistake, live_.position().rules()) << '\n';
  }

  const Seat& seat(Color color) const { return session_.state().seats[session_.seat_of(color)]; }

  void print_seats() {
    const auto name = [&](Color color) { return seat(color).is_person ? "you" : seat(color).name; };
    output_ << fmt::format("{}. Black (X): {}. White (O): {}.\n",
                           to_string(live_.position().rules()), name(Color::Black),
                           name(Color::White));
  }

  void print_help() {
    const Rules& rules = live_.position().rules();
    output_ << fmt::format(
        "{}\nType {}, or undo, redo, hint, {}comment TEXT, save FILE, resign or quit.\n",
        printable(game_of(rules).summary), example_move(rules),
        rules.fouls != nullptr || rules.has_pass ? "pass, " : "");
  }

  void engine_turn() {
    const Color mover = live_.position().to_move();
    const std::optional<Opening> opening =
        session_.opening() != nullptr ? std::optional(*session_.opening()) : std::nullopt;
    const std::vector<std::string> words = live_.finish_thinking();
    if (words.empty()) return;
    if (opening) {
      constexpr std::array kVerbs = {"places", "chooses", "asks for", "offers", "picks"};
      output_ << fmt::format("The {} player {} {}", opening->seat() == 0 ? "first" : "second",
                             kVerbs[static_cast<int>(opening->step())], fmt::join(words, " "));
    } else {
      output_ << fmt::format("{} plays {}", to_string(mover), fmt::join(words, " "));
      if (const auto analysis = live_.analysis(); analysis && analysis->side == mover) {
        output_ << fmt::format(" (its win chance: {:.0f}%)",
                               50 * (analysis->decision.value.value_or(0) + 1));
      }
    }
    output_ << ".\n" << std::flush;
  }

  void person_turn() {
    output_ << '\n' << draw_board(live_.position());
    const std::pair before(session_.state().node, session_.record().tree.size());
    while (!quits_ && session_.is_persons_turn() &&
           before == std::pair(session_.state().node, session_.record().tree.size())) {
      if (seat(Color::Black).time > 0 || seat(Color::White).time > 0) {
        output_ << fmt::format("Black {}, White {}. ", clock_text(seat(Color::Black)),
                               clock_text(seat(Color::White)));
      }
      output_ << session_.describe() << " > " << std::flush;
      try {
        const std::optional<std::string> line = read_line(input_);
        if (!line) output_ << '\n';
        live_.advance();
        if (session_.seat_to_act()) execute(without_byte_order_mark(line.value_or("quit")));
      } catch (const std::runtime_error& error) {
        output_ << "Try again: " << error.what() << ".\n";
      }
    }
  }

  void execute(std::string_view line) {
    const auto [word, rest] = split_command(line);
    quits_ = word == "quit" || word == "exit" || word == "q";
    if (quits_) return;
    if (word.empty() || word == "help" || word == "?") return print_help();
    if (word == "review") return review();
    for (const TypedCommand& command : game_commands(live_)) {
      if (command.name != word) continue;
      std::string answer = command.run(rest);
      if (word == "hint")
        answer = fmt::format("Hint: {}.", fmt::join(live_.finish_thinking(), " "));
      if (!answer.empty()) output_ << printable(answer) << '\n';
      return;
    }
    live_.change([&](Session& session) { session.say(line); });
  }

  LiveGame& live_;
  const Session& session_;
  std::istream& input_;
  std::ostream& output_;
  bool quits_ = false;
};

}  // namespace

void play_dialogue(LiveGame& live, std::istream& input, std::ostream& output,
                   const std::function<bool()>& expects_more) {
  Dialogue dialogue(live, input, output);
  dialogue.run();
  if (expects_more) dialogue.after_game(expects_more);
}

}  // namespace tengen

#include "play/terminal/full_screen.h"

#include <algorithm>

#include "game/notation.h"
#include "play/difficulty.h"
#include "play/terminal/view.h"
#include "support/text.h"

namespace tengen::terminal {
namespace {

constexpr std::size_t kLongestCommand = 4096;
constexpr std::string_view kWelcome = "Click a point, type one, or use the arrows and Enter.";
constexpr std::string_view kHelp =
    "Type a point such as a1, or a command or its first letters: undo, redo, hint, save FILE, "
    "opponent PLAYER, black PLAYER, white PLAYER, rematch, pause, resign, quit.";

class FullScreen {
 public:
  FullScreen(Screen& screen, Table& table)
      : screen_(screen), table_(table), prompt_{rules().centre(), "", std::string(kWelcome)} {}

  void run(const std::stop_token& stop) {
    while (!leaves_ && !stop.stop_requested()) {
      try {
        table_.advance();
        prompt_.cursor = aimed_move(table_.position(), prompt_.cursor);
        view_.draw(screen_, table_, prompt_);
        take(screen_.show_and_read());
      } catch (const std::runtime_error& error) {
        // A mistyped point or a full disk is no reason to lose the game.
        say(error.what());
        prompt_.is_error = true;
      }
    }
  }

 private:
  const Rules& rules() const { return table_.position().rules(); }

  void say(std::string_view message) {
    prompt_.message = message;
    prompt_.is_error = false;
  }

  void take(const Input& input) {
    using Kind = Input::Kind;
    std::string& typed = prompt_.typed;
    if (input.kind == Kind::Leave) leaves_ = true;
    if (input.kind == Kind::Cancel) typed.clear();
    if (input.kind == Kind::Click) click(input.column, input.row);
    if (input.kind == Kind::Arrow) {
      prompt_.cursor = {std::clamp(prompt_.cursor.x() + input.column, 0, rules().width - 1),
                        std::clamp(prompt_.cursor.y() - input.row, 0, rules().height - 1)};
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
      obey(std::exchange(typed, ""));
    } else if (input.kind == Kind::Text && typed.size() < kLongestCommand) {
      typed += input.text;
    }
  }

  void click(int column, int row) {
    if (const Point point = view_.point_at(column, row)) point_at(point);
    const std::string_view button = view_.button_at(column, row);
    if (!button.empty()) obey(button);
  }

  void point_at(Point point) { place({aimed_move(table_.position(), point)}); }

  void place(const std::vector<Point>& points) {
    if (!points.empty()) prompt_.cursor = points.back();
    table_.place(points);
    say("");
  }

  void obey(std::string_view line) {
    line = trim(line);
    const std::string word = lower_case(line.substr(0, line.find(' ')));
    const std::string_view argument = trim(line.substr(word.size()));
    if (word.find_first_of("0123456789") != std::string::npos) {
      place(parse_moves(line, table_.position()));
      return;
    }
    // The first that the word begins is the one meant.
    const std::vector<std::pair<std::string_view, std::function<void()>>> commands = {
        {"undo", [&] { table_.undo(); }},
        {"redo", [&] { table_.redo(); }},
        {"hint", [&] { table_.ask_for_hint(); }},
        {"save", [&] { save(argument); }},
        {"opponent", [&] { seat("opponent", table_.opponent(), argument); }},
        {"black", [&] { seat("black", Color::Black, argument); }},
        {"white", [&] { seat("white", Color::White, argument); }},
        {"rematch", [&] { table_.rematch(); }},
        {"pause", [&] { table_.toggle_pause(); }},
        {"resign", [&] { table_.resign(); }},
        {"quit", [&] { leaves_ = true; }},
        {"exit", [&] { leaves_ = true; }}};
    const auto command = std::ranges::find_if(
        commands, [&](const auto& entry) { return entry.first.starts_with(word); });
    say(command == commands.end() ? kHelp : "");
    if (command != commands.end()) command->second();
  }

  void save(std::string_view file) {
    if (file.empty()) {
      prompt_.typed = "save game.sgf";
      say("Name a .sgf, .psq or .txt file, and press Enter.");
      return;
    }
    table_.save(file);
    say(fmt::format("Saved {}.", file));
  }

  void seat(std::string_view command, Color color, std::string_view player) {
    if (!player.empty()) {
      table_.seat(color, player);
      return;
    }
    prompt_.typed = fmt::format("{} ", command);
    std::string names;
    for (const Difficulty& difficulty : difficulties(rules()))
      names += fmt::format("{}, ", difficulty.name);
    say(fmt::format("Type {}human, a run or any other player.", names));
  }

  Screen& screen_;
  Table& table_;
  View view_;
  Prompt prompt_;
  bool leaves_ = false;
};

}  // namespace

void play_full_screen(Screen& screen, Table& table, const std::stop_token& stop) {
  FullScreen(screen, table).run(stop);
}

}  // namespace tengen::terminal

#include "frontends/terminal/screen.h"

#include <langinfo.h>
#include <poll.h>
#include <unistd.h>

#include <array>
#include <clocale>
#include <csignal>
#include <cstdlib>

// The library's macros would take names such as `clear` and `move`.
#define NCURSES_NOMACROS
#include <curses.h>

namespace tengen::terminal {
namespace {

constexpr int kWaitMilliseconds = 40;
constexpr int kPieces = 4;
constexpr int kBackgrounds = 6;

constexpr int control(char letter) { return letter - '@'; }
short pair_of(int piece, int background) {
  return static_cast<short>(1 + piece * kBackgrounds + background);
}

void define_colors() {
  using Palette = std::pair<std::array<short, kPieces>, std::array<short, kBackgrounds>>;
  constexpr Palette kMany = {{239, 16, 231, 124}, {137, 166, 28, 32, 97, 71}};
  constexpr Palette kEight = {
      {COLOR_BLACK, COLOR_BLACK, COLOR_WHITE, COLOR_RED},
      {COLOR_YELLOW, COLOR_MAGENTA, COLOR_GREEN, COLOR_BLUE, COLOR_CYAN, COLOR_GREEN}};
  start_color();
  use_default_colors();
  const auto& [pieces, backgrounds] = COLORS >= 256 ? kMany : kEight;
  for (int piece = 0; piece < kPieces; ++piece) {
    for (int background = 0; background < kBackgrounds; ++background)
      init_pair(pair_of(piece, background), pieces[piece], backgrounds[background]);
  }
}

Input mouse_input() {
  MEVENT event{};
  if (getmouse(&event) != OK || (event.bstate & BUTTON1_PRESSED) == 0) return {};
  return {Input::Kind::Click, 0, event.x, event.y};
}

bool has_hung_up() {
  pollfd input{STDIN_FILENO, 0, 0};
  return poll(&input, 1, 0) > 0;
}

class CursesScreen final : public Screen {
 public:
  explicit CursesScreen(SCREEN* screen) : screen_(screen) {
    // In raw mode Ctrl-C and Ctrl-\ are keys, so they cannot end the program without cleaning up.
    raw();
    noecho();
    keypad(stdscr, true);
    set_escdelay(kWaitMilliseconds);
    timeout(kWaitMilliseconds);
    mousemask(BUTTON1_PRESSED, nullptr);
    mouseinterval(0);
    if (colored_) define_colors();
  }
  CursesScreen(const CursesScreen&) = delete;
  ~CursesScreen() override {
    endwin();
    delscreen(screen_);
  }

  int columns() const override { return COLS; }
  int rows() const override { return LINES; }
  bool is_rich() const override {
    // NOLINTNEXTLINE(concurrency-mt-unsafe): the locale is set once, before any thread starts.
    return colored_ && COLORS >= 256 && std::string_view(nl_langinfo(CODESET)) == "UTF-8";
  }

  void clear() override { erase(); }

  void write(int column, int row, std::string_view text, TextStyle style) override {
    constexpr std::array<attr_t, 5> kAttributes = {A_NORMAL, A_BOLD, A_DIM, A_REVERSE, A_STANDOUT};
    put(column, row, text, kAttributes[static_cast<int>(style)]);
  }

  void write(int column, int row, std::string_view text, Piece piece,
             Background background) override {
    constexpr std::array<attr_t, kBackgrounds> kWithoutColor = {A_NORMAL, A_UNDERLINE, A_STANDOUT,
                                                                A_UNDERLINE | A_BOLD, A_REVERSE};
    const short pair = pair_of(static_cast<int>(piece), static_cast<int>(background));
    const attr_t weight = piece == Piece::White ? A_BOLD : A_NORMAL;
    put(column, row, text,
        colored_ ? COLOR_PAIR(pair) | weight : kWithoutColor[static_cast<int>(background)]);
  }

  Input show_and_read() override {
    using Kind = Input::Kind;
    refresh();
    const int key = getch();
    switch (key) {
      case KEY_LEFT:
      case KEY_RIGHT:
        return {Kind::Arrow, 0, key == KEY_LEFT ? -1 : 1, 0};
      case KEY_UP:
      case KEY_DOWN:
        return {Kind::Arrow, 0, 0, key == KEY_UP ? -1 : 1};
      case KEY_MOUSE:
        return mouse_input();
      case KEY_ENTER:
      case '\n':
      case '\r':
        return {Kind::Enter};
      case KEY_BACKSPACE:
      case control('H'):
      case '\x7f':
        return {Kind::Erase};
      case control('['):
      case control('U'):
        return {Kind::Cancel};
      case control('C'):
      case control('D'):
      case control('\\'):
        return {Kind::Leave};
      case control('L'):
        clearok(stdscr, true);
        return {};
      case control('Z'):
        // The library's handler restores the terminal, and sets it up again on resuming.
        kill(0, SIGTSTP);
        return {};
      case ERR:
        return {has_hung_up() ? Kind::Leave : Kind::None};
      default:
        return {key >= ' ' && key < 256 ? Kind::Text : Kind::None, static_cast<char>(key)};
    }
  }

 private:
  // Stops short of the last column, so that even a wide character cannot wrap.
  static void put(int column, int row, std::string_view text, attr_t look) {
    if (move(row, column) == ERR) return;
    attrset(static_cast<int>(look));
    for (const char byte : text) {
      if (getcurx(stdscr) >= COLS - 1 || getcury(stdscr) != row) return;
      addch(static_cast<unsigned char>(byte));
    }
  }

  SCREEN* screen_;
  bool colored_ = has_colors();
};

}  // namespace

bool input_is_typed() { return isatty(STDIN_FILENO) != 0; }

bool input_comes_within(int milliseconds) {
  pollfd input{STDIN_FILENO, POLLIN, 0};
  return poll(&input, 1, milliseconds) > 0;
}

std::unique_ptr<Screen> Screen::open() {
  if (!input_is_typed() || isatty(STDOUT_FILENO) == 0) return nullptr;
  std::setlocale(LC_CTYPE, "");  // NOLINT(concurrency-mt-unsafe)
  SCREEN* const screen = newterm(nullptr, stdout, stdin);
  if (screen == nullptr) return nullptr;
  auto opened = std::make_unique<CursesScreen>(screen);
  // A dumb terminal cannot move its cursor to a place.
  return tigetstr("cup") == nullptr ? nullptr : std::move(opened);
}

}  // namespace tengen::terminal

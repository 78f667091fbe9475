#include "frontends/terminal/view.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "frontends/analysis/words.h"
#include "frontends/terminal/commands.h"
#include "game/games/games.h"
#include "game/notation.h"
#include "support/text.h"

namespace tengen::terminal {
namespace {

// Above the board are the state and the column letters, and left of it the row numbers.
constexpr int kTop = 2;
constexpr int kLeft = 3;
constexpr int kPanelWidth = 22;
constexpr int kLineStones = 12;

using Text = std::vector<std::pair<std::string, TextStyle>>;

void add_wrapped(Text& lines, std::string_view words, int width, TextStyle style) {
  const std::size_t before = lines.size();
  for (const std::string_view word : split(words, " ")) {
    if (lines.size() == before || std::ssize(lines.back().first) + std::ssize(word) >= width) {
      lines.emplace_back(word, style);
    } else {
      lines.back().first += fmt::format(" {}", word);
    }
  }
}

const Seat& seat_of(const LiveGame& live, Color color) {
  return live.session().state().seats[live.session().seat_of(color)];
}

std::string chance_text(const LiveGame::Analysis& analysis) {
  const Decision& decision = analysis.decision;
  return fmt::format("{}: {}{}", to_string(analysis.side),
                     verdict(decision.value.value_or(0), decision.proof),
                     decision.proof.is_known() ? "" : " to win");
}

Text panel_text(const LiveGame& live, int width) {
  const Position& position = live.position();
  Text lines = {{to_string(position.rules()), TextStyle::Faint}, {}};
  for (const Color color : kColors) {
    const bool to_move = live.session().seat_to_act() == live.session().seat_of(color);
    lines.emplace_back(
        fmt::format("{} {} {}  {}", to_move ? '>' : ' ', to_string(color),
                    clock_text(seat_of(live, color)), printable(seat_of(live, color).name)),
        to_move ? TextStyle::Strong : TextStyle::Plain);
  }
  lines.emplace_back();
  add_wrapped(lines, tally_of(position), width, TextStyle::Plain);
  if (position.move_count() > 0) {
    lines.emplace_back(fmt::format("Move {}: {}", position.move_count(),
                                   move_name(position.moves().back(), position.rules())),
                       TextStyle::Plain);
  }
  if (const Opening* const opening = live.session().opening();
      opening != nullptr && live.session().is_persons_turn()) {
    std::string task = "Now " + opening->request() + '.';
    if (!opening->choices().empty())
      task += fmt::format(" Type {}.", fmt::join(opening->choices(), ", "));
    add_wrapped(lines, task, width, TextStyle::Strong);
  }
  if (!live.hint().empty())
    add_wrapped(lines, fmt::format("Hint: {}", fmt::join(live.hint(), " ")), width,
                TextStyle::Strong);
  if (const std::optional<LiveGame::Analysis> analysis = live.analysis()) {
    lines.emplace_back();
    lines.emplace_back(chance_text(*analysis), TextStyle::Plain);
    const std::vector<Candidate>& candidates = analysis->decision.candidates;
    const std::span line = candidates.empty() ? analysis->decision.turn : candidates.front().line;
    add_wrapped(lines,
                "Line: " + move_names(line.first(std::min<std::size_t>(line.size(), kLineStones)),
                                      position.rules()),
                width, TextStyle::Plain);
    lines.emplace_back(fmt::format("{} nodes", analysis->decision.nodes), TextStyle::Faint);
  }
  return lines;
}

// The one line that replaces the panel in a narrow window.
std::string summary(const LiveGame& live) {
  const std::optional<LiveGame::Analysis> analysis = live.analysis();
  return fmt::format("{} {} {}  {}", live.state(), clock_text(seat_of(live, Color::Black)),
                     clock_text(seat_of(live, Color::White)),
                     analysis ? chance_text(*analysis) : "");
}

// What a board shows besides its stones.
class Highlights {
 public:
  Highlights(const LiveGame& live, Point lifted)
      : position_(live.position()),
        look_(game_of(position_.rules()).look),
        winning_(PointSet::of(position_.winning_row())),
        last_(last_turn_points(position_)),
        legal_(marked_moves(position_)) {
    const Rules& rules = position_.rules();
    if (const Opening* const opening = live.session().opening())
      hinted_ = PointSet::of(opening->offers());
    for (const Point move : position_.legal_moves() - PointSet::of(kPassMove)) {
      if (live.hint().empty() || std::ranges::count(live.hint(), move_name(move, rules)) == 0)
        continue;
      const auto [from, to] = ends_of(move, rules);
      hinted_ = hinted_ | PointSet::of(std::array{from, to});
    }
    if (lifted) {
      hinted_.insert(lifted);
      legal_ = destinations(position_, lifted);
    }
    if (!position_.is_over() && !rules.stones_fall && !rules.moves_pieces() && look_ != Look::Discs)
      forbidden_ = position_.board().empty_points() - position_.legal_moves();
  }

  Background background(Point point) const {
    if (winning_.contains(point)) return Background::Winning;
    if (hinted_.contains(point)) return Background::Hint;
    if (last_.contains(point)) return Background::Last;
    return plain();
  }
  Background plain() const { return look_ == Look::Discs ? Background::Felt : Background::Wood; }

  Piece piece(Point point) const {
    if (const std::optional<Color> stone = position_.board().stone_at(point))
      return *stone == Color::Black ? Piece::Black : Piece::White;
    return forbidden_.contains(point) ? Piece::Warning : Piece::Grid;
  }

  std::string glyph(Point point, bool is_rich) const {
    const Piece shown = piece(point);
    if (shown == Piece::Grid && legal_.contains(point)) return "*";
    const bool is_stone = shown == Piece::Black || shown == Piece::White;
    if (const char sign = stone_sign(position_, point); is_stone && sign != 'X' && sign != 'O')
      return {sign};
    using Glyphs = std::array<const char*, 4>;
    return (is_rich ? Glyphs{"·", "●", "○", "×"}
                    : Glyphs{".", "X", "O", "#"})[static_cast<int>(shown)];
  }

 private:
  const Position& position_;
  Look look_;
  PointSet winning_;
  PointSet last_;
  PointSet legal_;
  PointSet hinted_;
  PointSet forbidden_;
};

}  // namespace

PointSet destinations(const Position& position, Point from) {
  PointSet points;
  for (const Point move : position.legal_moves() - PointSet::of(kPassMove)) {
    const MoveEnds ends = ends_of(move, position.rules());
    if (ends.from == from && ends.to != from) points.insert(ends.to);
  }
  return points;
}

void View::Window::fit(int size, int room, int cursor) {
  count = std::clamp(room / step, 1, size);
  first = std::clamp(std::clamp(first, cursor - count + 1, cursor), 0, size - count);
}

// Returns the footer's first row.
int View::draw_footer(Screen& screen, const Prompt& prompt, const Session& session) {
  Text message;
  add_wrapped(message, printable(prompt.message), screen.columns() - 1,
              prompt.is_error ? TextStyle::Alert : TextStyle::Plain);
  message.resize(std::clamp<std::size_t>(message.size(), 1, std::max(screen.rows() / 4, 1)));
  const bool has_buttons = screen.rows() >= 12;
  const int top = screen.rows() - 1 - static_cast<int>(message.size()) - (has_buttons ? 1 : 0);
  int row = top;
  for (const auto& [text, style] : message) screen.write(0, row++, text, style);
  buttons_.clear();
  for (int column = 0; std::string_view name : kButtons) {
    if (name == kPass && !session.position().rules().has_pass) continue;
    if (session.is_finished() && name == "resign") name = "review";
    if (!has_buttons || column + std::ssize(name) + 2 >= screen.columns()) break;
    screen.write(column, row, fmt::format(" {} ", name), TextStyle::Button);
    buttons_.push_back({column, row, name});
    column += static_cast<int>(name.size()) + 3;
  }
  return top;
}

void View::draw_board(Screen& screen, const LiveGame& live, const Prompt& prompt) const {
  const Position& position = live.position();
  const Highlights shown(live, prompt.lifted);
  const std::string gap(across_.step / 2, ' ');
  const std::string rest(across_.step - across_.step / 2 - 1, ' ');
  for (int column = 0; column < across_.count; ++column) {
    const int x = across_.first + column;
    const char first_name = position.rules().stones_fall && position.rules().width <= 9 ? '1' : 'a';
    screen.write(kLeft + indent(0) + column * across_.step + across_.step / 2, kTop - 1,
                 std::string(1, static_cast<char>(first_name + x)), TextStyle::Faint);
  }
  for (int row = 0; row < down_.count; ++row) {
    const int y = flipped(down_.first + row);
    screen.write(indent(row), kTop + row, fmt::format("{:2}", y + 1), TextStyle::Faint);
    for (int column = 0; column < across_.count; ++column) {
      const Point point(across_.first + column, y);
      Background background = shown.background(point);
      if (point == prompt.cursor && live.session().seat_to_act() && background != Background::Last)
        background = Background::Cursor;
      screen.write(kLeft + indent(row) + column * across_.step, kTop + row,
                   fmt::format("{}{}{}", gap, shown.glyph(point, screen.is_rich()), rest),
                   shown.piece(point), background);
    }
    screen.write(kLeft + indent(row) + across_.count * across_.step, kTop + row,
                 across_.step == 2 ? " " : "", Piece::Grid, shown.plain());
  }
}

void View::draw(Screen& screen, const LiveGame& live, const Prompt& prompt) {
  const Rules& rules = live.position().rules();
  screen.clear();
  const int footer = draw_footer(screen, prompt, live.session());
  board_height_ = rules.height;
  rows_from_top_ = rules.rows_from_top;
  slants_ = game_of(rules).look == Look::Hexagons;
  const int span = rules.width + (slants_ ? rules.height / 2 : 0);
  across_.step = kLeft + 3 * span + 3 + kPanelWidth <= screen.columns() ? 3 : 2;
  down_.fit(rules.height, footer - kTop, flipped(prompt.cursor.y()));
  across_.fit(rules.width, screen.columns() - kLeft - indent(0) - 1, prompt.cursor.x());
  draw_board(screen, live, prompt);

  const int panel = kLeft + indent(0) + across_.count * across_.step + 3;
  const bool has_panel = screen.columns() - panel >= kPanelWidth;
  screen.write(0, 0, printable(has_panel ? live.state() : summary(live)), TextStyle::Strong);
  if (has_panel) {
    for (int row = kTop;
         const auto& [text, style] : panel_text(live, screen.columns() - panel - 1)) {
      if (row < footer) screen.write(panel, row++, text, style);
    }
  }
  const std::string lead = to_string(prompt.cursor) + "> ";
  const auto hidden = std::max<std::ptrdiff_t>(
      std::ssize(lead) + std::ssize(prompt.typed) + 2 - screen.columns(), 0);
  screen.write(0, screen.rows() - 1,
               lead + prompt.typed.substr(std::min<std::size_t>(hidden, prompt.typed.size())),
               TextStyle::Plain);
}

Point View::point_at(int column, int row) const {
  column -= indent(row - kTop);
  const int x = (column - kLeft) / across_.step;
  if (column < kLeft || x >= across_.count || row < kTop || row >= kTop + down_.count) return {};
  return {across_.first + x, flipped(down_.first + row - kTop)};
}

std::string_view View::button_at(int column, int row) const {
  for (const Button& button : buttons_) {
    if (row == button.row && column >= button.column &&
        column < button.column + std::ssize(button.name) + 2) {
      return button.name;
    }
  }
  return {};
}

}  // namespace tengen::terminal

#include <algorithm>
#include <pugixml.hpp>
#include <unordered_map>

#include "game/notation.h"
#include "game/records/readers.h"
#include "game/records/texts.h"
#include "support/control_groups.h"
#include "support/parallel.h"
#include "support/text.h"

namespace tengen {
namespace {

// This limits elements and attributes, which are what takes memory. A game has about twenty.
constexpr std::int64_t kMostXmlParts = 12'000'000;
constexpr std::size_t kLongestRifMoves = 1 << 16;
// Each batch of this many games is read on all cores.
constexpr std::size_t kGamesAtOnce = 1024;
// Every Renju opening rule in the database governs the first five stones.
constexpr int kRuledStones = 5;

// One of the database's tables, with its rows indexed by id.
class RifTable {
 public:
  RifTable(const pugi::xml_node& database, const char* name) {
    for (const pugi::xml_node row : database.child(name).children())
      rows_.emplace(row.attribute("id").value(), row);
  }

  // Returns an attribute of the row that a game's `column` names, or an empty text.
  std::string value(const pugi::xml_node& game, const char* column, const char* attribute) const {
    const auto row = rows_.find(game.attribute(column).value());
    return row == rows_.end() ? "" : row->second.attribute(attribute).value();
  }

 private:
  std::unordered_map<std::string_view, pugi::xml_node> rows_;
};

class RifReader {
 public:
  explicit RifReader(const pugi::xml_node& database)
      : rules_(database, "rules"),
        players_(database, "players"),
        events_(database, "tournaments") {}

  Record read(const pugi::xml_node& game, const GameChoice& choice) const {
    const std::string rule = rules_.value(game, "rule", "name");
    const bool is_renju = lower_case(rule).find("gomoku") == std::string::npos &&
                          rules_.value(game, "rule", "category") != "2";
    Record record = start_record({is_renju ? renju_ : standard_, rule.empty()}, choice);
    add_facts(game, record.root());
    record.root().set("ON", rule);
    make_utf8(record, "", choice);
    add_moves(game.child("move").text().get(), record);
    // The games were typed in by hand, and one typo must not make the whole file unreadable.
    record.replay(Record::BadMoves::SetUp);
    if (is_renju) record.set_opening_stones(std::min(kRuledStones, record.move_count));
    return record;
  }

 private:
  void add_facts(const pugi::xml_node& game, RecordNode& root) const {
    for (const auto& [name, column] : {std::pair("PB", "black"), {"PW", "white"}}) {
      root.set(name, std::string(trim(players_.value(game, column, "name") + ' ' +
                                      players_.value(game, column, "surname"))));
    }
    if (const auto score = to_number<double>(game.attribute("bresult").value())) {
      root.set("RE",
               result_value(*score == 0.5 ? Result::Draw : win_for(kColors[*score > 0.5 ? 0 : 1])));
    }
    root.set("EV", events_.value(game, "tournament", "name"));
    root.set("DT", events_.value(game, "tournament", "start"));
    root.set("RO", game.attribute("round").value());
    root.set("GN", game.attribute("id").value());
    root.set("C", std::string(trim(game.child("info").text().get())));
    std::string opening;
    for (const char* const column : {"swap", "alt"}) {
      if (const std::string_view value = game.attribute(column).value(); !value.empty())
        opening += fmt::format("{}{}: {}", opening.empty() ? "" : "; ", column, value);
    }
    root.set("GC", opening);
  }

  static void add_moves(std::string_view moves, Record& record) {
    if (moves.size() > kLongestRifMoves)
      throw InputError("its moves are longer than the limit of {} bytes", kLongestRifMoves);
    Tree& tree = record.tree;
    const Position& start = record.position;
    tree.reserve(static_cast<int>(moves.size() / 3));
    const auto add = [&](Point stone) {
      if (tree.size() > kMaxPoints) throw InputError("it has more moves than any board has points");
      tree.add(tree.size() - 1, {start.mover_of(tree.size() - 1), stone});
    };
    const std::string lower = lower_case(moves);
    for (std::string_view rest = lower; !rest.empty();) {
      const std::size_t pass = std::min({rest.find("--"), rest.find("pass"), rest.size()});
      std::ranges::for_each(parse_points(rest.substr(0, pass), record.rules()), add);
      if (pass == rest.size()) break;
      add(Point());
      rest.remove_prefix(pass + (rest[pass] == '-' ? 2 : 4));
    }
  }

  RifTable rules_;
  RifTable players_;
  RifTable events_;
  Rules renju_ = parse_rules("renju");
  Rules standard_ = parse_rules("standard");
};

}  // namespace

void read_rif(std::string_view text, const GameChoice& choice, const RecordVisitor& visit) {
  if (std::ranges::count(text, '<') + std::ranges::count(text, '=') > kMostXmlParts)
    throw InputError("it has more than the limit of {} tags and attributes", kMostXmlParts);
  pugi::xml_document document;
  const pugi::xml_parse_result parsed = document.load_buffer(text.data(), text.size());
  if (!parsed) {
    throw InputError("line {}: it is not whole XML: {}",
                     1 + std::ranges::count(text.substr(0, parsed.offset), '\n'),
                     lower_case(parsed.description()));
  }
  const pugi::xml_node database = document.child("database");
  if (database.empty()) throw InputError("it is XML, but has no <database>");
  const RifReader reader(database);
  const auto listed = database.child("games").children("game");
  const std::vector<pugi::xml_node> games(listed.begin(), listed.end());
  std::vector batch(std::min(games.size(), kGamesAtOnce), Record(parse_rules("renju")));
  for (std::size_t first = 0; first < games.size(); first += batch.size()) {
    const auto count = static_cast<int>(std::min(batch.size(), games.size() - first));
    for_each_index(count, usable_cores(), [&](int index) {
      const std::size_t number = first + index + 1;
      batch[index] = at_place(fmt::format("game {}", number),
                              [&] { return reader.read(games[number - 1], choice); });
      for (std::string& assumption : batch[index].assumptions)
        assumption.insert(0, fmt::format("Game {}: ", number));
    });
    for (int index = 0; index < count; ++index) visit(batch[index]);
  }
}

}  // namespace tengen

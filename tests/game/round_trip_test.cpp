// Whatever a writer is given, the reader takes what it wrote.
#include "game/records/record_encoder.h"
#include "game/records/texts.h"
#include "tests/game/record_texts.h"

namespace tengen {
namespace {

using namespace std::string_literals;

std::vector<Record> parsed(std::string_view bytes, std::string_view extension,
                           const GameChoice& choice = {}) {
  std::vector<Record> all;
  parse_records(bytes, "a" + std::string(extension), choice,
                [&](const Record& record) { all.push_back(record); });
  return all;
}

std::vector<Record> written_and_read(std::span<const Record> games, std::string_view extension) {
  RecordEncoder encoder(extension);
  for (const Record& game : games) encoder.add(game);
  return parsed(encoder.files().front(), extension);
}

// Of any bytes, and of pieces that mean something in one format or another.
std::string awkward_text(Random& random) {
  static const std::vector<std::string> pieces = {"\0"s,    "]",      "[",
                                                  "\\",     "\r",     "\n",
                                                  ";",      "(",      ")",
                                                  ":",      ",",      " ",
                                                  "\"",     "1",      "-1",
                                                  "8,8",    "８",     "\x08",
                                                  "\x1A",   "é",      "黑",
                                                  "\uFEFF", "\u00A0", "\U0001F600",
                                                  "B[aa]",  "Renju",  "\xF8\x88\x80\x80\x80"};
  std::string text;
  for (int count = random.below(7); count > 0; --count)
    text += random.chance(0.8) ? random.pick(pieces) : std::string(1, static_cast<char>(random()));
  return text;
}

TEST(RoundTrip, NoTextMakesAFileThatIsRefusedOrHasOtherMoves) {
  Random random(11);
  for (int trial = 0; trial < 3000; ++trial) {
    Record game{Rules()};
    for (const char* const name : {"PB", "PW", "C", "EV"})
      game.root().set(name, awkward_text(random));
    for (int moves = random.between(1, 3); moves > 0; --moves) {
      game.play(clustered_move(game.position, random));
      RecordNode& node = game.tree[game.main_line().back()];
      node.set("C", awkward_text(random));
      node.add("LB", "aa:" + awkward_text(random));
    }
    SCOPED_TRACE(testing::PrintToString(write_sgf(game)));
    for (const std::string_view extension : {".sgf", ".lib", ".psq", ".txt"}) {
      std::vector<Record> back;
      ASSERT_EQ(error_of([&] { back = written_and_read({&game, 1}, extension); }), "no error")
          << extension;
      ASSERT_EQ(back.size(), 1U);
      ASSERT_EQ(back[0].moves(), game.moves()) << extension;
      ASSERT_EQ(back[0].rules(), extension == ".lib" ? parse_rules("renju") : Rules());
      if (extension != ".sgf") continue;
      for (NodeNumber node = kRoot; node < game.tree.size(); ++node) {
        std::string comment = as_utf8(std::string(game.tree[node].value("C")));
        std::erase(comment, '\0');
        ASSERT_EQ(back[0].tree[node].value("C"), comment);
      }
    }
  }
}

TEST(RoundTrip, ShortGamesAndPassesStayTheGamesThatTheyWere) {
  Random random(12);
  for (int trial = 0; trial < 300; ++trial) {
    std::vector<Record> games(random.between(1, 3), Record(Rules()));
    for (Record& game : games) {
      for (int moves = random.between(1, 2); moves > 0; --moves)
        random.chance(0.4) ? game.pass() : game.play(clustered_move(game.position, random));
    }
    const std::vector<Record> back = written_and_read(games, ".txt");
    ASSERT_EQ(back.size(), games.size());
    for (std::size_t game = 0; game < games.size(); ++game)
      ASSERT_EQ(sgf_body(back[game]), sgf_body(games[game]));
  }
}

TEST(RoundTrip, AnSgfThatWasStoredWithANulOpensButOneWithAHoleDoesNot) {
  EXPECT_EQ(
      sgf_body(read_text("a", "(;FF[4]PB[\0a];B[hh]C[b\0c](;W[aa])(;W[bb]C[\0d]))\n"s).front()),
      "PB[a];B[hh]C[bc](;W[aa])(;W[bb]C[d])");
  EXPECT_THAT(error_in("a.sgf", "(;B[hh]\0\0\0\0\0\0;B[aa])"s), HasSubstr("may be damaged"));
}

TEST(RoundTrip, ALibraryThatWouldBeRefusedIsNotWritten) {
  Record game{Rules()};
  for (int passes = 0; passes < 1000; ++passes) game.pass();
  RecordEncoder encoder(".lib");
  encoder.add(game);
  EXPECT_THAT(error_of([&] { encoder.files(); }), HasSubstr("first line"));
}

TEST(RenLib, HoldsEachOfVeryManyCommentsOnce) {
  // Searching the comment so far for each would take hours.
  constexpr int kComments = 300'000;
  Record game{Rules()};
  std::string all;
  for (int number = kComments; number > 0; --number) {
    game.root().properties.push_back({"LB", "aa:x"});
    game.root().properties.push_back({"C", fmt::format("note {}", number)});
    all += fmt::format("{}note {}", all.empty() ? "" : "\n", number);
  }
  EXPECT_TRUE(written_and_read(std::array{game, game}, ".lib").front().fact("C") == all);
}

TEST(RenLib, MergesGamesWhoseMovesHaveVeryManySiblings) {
  constexpr int kSiblings = 200'000;
  std::vector<Record> games(3, Record(Rules()));
  for (int sibling = 0; sibling < kSiblings; ++sibling) {
    games[0].tree.add(kRoot, {Color::Black, point("h8")});
    games[1].tree.add(kRoot, {Color::Black, point("a1")});
  }
  games[2] = games[1];
  EXPECT_EQ(written_and_read(games, ".lib").front().tree.size(), 2 * kSiblings + 1);
}

TEST(RenLib, IsWrittenInAnEncodingAndNamesWhatThatLacks) {
  for (const auto& [encoding, text, back] : {std::tuple("GBK", "黑胜\n天元", "黑胜\n天元"),
                                             {"GB18030", "直", "直"},
                                             {"Shift_JIS", "表示", "表示"},
                                             {"CP1251", "Её", "Её"},
                                             {"CP1251", "Пётр 黑", "Пётр ?"}}) {
    const GameChoice choice{.rules = {}, .encoding = encoding};
    RecordEncoder encoder(".lib", encoding);
    encoder.add(parsed(fmt::format("(;RU[4]CA[UTF-8]C[{0}]LB[aa:{0}])", text), ".sgf", choice)[0]);
    const std::string bytes = encoder.files().front();
    EXPECT_THAT(bytes, testing::Not(HasSubstr(text)));
    EXPECT_EQ(sgf_body(parsed(bytes, ".lib", choice).front()),
              fmt::format("C[{0}]LB[aa:{0}]", back));
    EXPECT_EQ(encoder.warning().empty(), std::string_view(text) == back);
  }
}

}  // namespace
}  // namespace tengen

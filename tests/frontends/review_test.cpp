// Tests analysis, and the review of whole games.
#include "frontends/analysis/review.h"

#include "frontends/analysis/analysis.h"
#include "frontends/analysis/annotation.h"
#include "frontends/analysis/solving.h"
#include "game/records/move_lists.h"
#include "game/records/record_file.h"
#include "tests/helpers/helpers.h"

namespace tengen {
namespace {

constexpr std::string_view kForcedAndLost =
    "m15n13m11g14l15m14l14k11j11j12l10k9k10l9m10j10i9h12n10o10i11g12i12i13j14i8j13k12l12k13k14h11h1"
    "4";

Entrant analyst_named(std::string_view player, const Rules& rules) {
  return make_entrant(parse_player(player), rules, {.analyses = true});
}

Decision analysis_of(const Position& position, std::string_view player) {
  const Entrant entrant = analyst_named(player, position.rules());
  return analyze(*entrant.make(), position, entrant.limits);
}

std::vector<ReviewedMove> review_by(const Record& game, std::string_view player,
                                    std::int64_t proving_nodes = 20'000) {
  const Entrant entrant = analyst_named(player, game.rules());
  return review_game(game, {*entrant.make(), entrant.limits, 1, 8 << 20, {.nodes = proving_nodes}});
}

Result result_after(Position position, std::span<const Point> line) {
  for (const Point move : line) play_checked(position, move);
  return position.result();
}

TEST(Analysis, SearchesOnPastAForcedMoveThatAPlayerMakesAtOnce) {
  const Position position = after("gomoku", kForcedAndLost);
  const Entrant net = analyst_named("net,nodes=2000", position.rules());
  const std::unique_ptr<Player> player = net.make();
  EXPECT_LT(player->decide(position, net.limits, {}).nodes, 5);

  std::vector<Point> reported;
  player->on_progress = [&](const Decision& so_far) { reported.push_back(so_far.turn.front()); };
  const Decision decision = analyze(*player, position, net.limits);
  EXPECT_THAT(reported,
              testing::AllOf(testing::SizeIs(testing::Ge(2)), testing::Each(point("i14"))));
  EXPECT_TRUE(decision.proof.is_loss());
  EXPECT_EQ(decision.value, -1);
  EXPECT_EQ(result_after(position, decision.candidates.at(0).line), Result::BlackWins);
  EXPECT_EQ(analysis_of(position, "alphabeta,nodes=100000").value, -1);
  EXPECT_LT(analysis_of(position, "uct,nodes=300").value, 0);
}

TEST(Analysis, SpendsItsNodesAfterAForcedStoneWhoeverMovesNext) {
  for (const Position& position :
       {after("gomoku", "h8g8i8a1j8a15k8"), after("connect6", "j10i10p10k10l10s1a19m10n10")}) {
    for (const char* const player : {"net,nodes=300", "uct,nodes=300"}) {
      const Decision decision = analysis_of(position, player);
      EXPECT_TRUE(decision.nodes >= 300 || decision.proof.is_known()) << player;
      EXPECT_NE(decision.stopped_by == Ending::Proof, !decision.proof.is_known()) << player;
    }
  }
}

TEST(Analysis, HavingOnlyForbiddenPointsIsNoLossWhereOneMayPass) {
  const auto crowded = [](Color to_move, const std::string& last_row) {
    return diagram("renju:7x3", to_move,
                   {"O O X O O X O",  //
                    "X X X . X X X",  //
                    last_row});
  };
  for (const Position& position :
       {crowded(Color::Black, "O O X O O X O"), crowded(Color::White, ". O X O O X O")}) {
    const Solution solution =
        Solver(position.rules(), {}, 1, 1 << 20).solve(position, Budget({.nodes = 1000}, {}));
    EXPECT_EQ(solution.proof.value(), 0);
    const Decision decision = analysis_of(position, "net,nodes=100");
    EXPECT_EQ(decision.proof.value(), 0);
    EXPECT_EQ(decision.value, 0);
  }
  const Position two_left = crowded(Color::White, ". O X O O X O");
  const Decision narrowed = analyze(*analyst_named("net", two_left.rules()).make(), two_left,
                                    {.nodes = 100, .focus = {.only = points("a1")}});
  EXPECT_EQ(narrowed.value, 0);
  EXPECT_FALSE(narrowed.candidates.at(0).proof.is_win());
  // A pass does not stop a five.
  const Position blocked = diagram("renju:7x5", Color::Black,
                                   {"X O X O X O X",  //
                                    "O X O O X O X",  //
                                    "X X X . X X X",  //
                                    "O O X O O X O",  //
                                    "O X O O X O X"});
  EXPECT_TRUE(analysis_of(blocked, "net,nodes=100").proof.is_loss());
}

TEST(Review, MarksTheMovesThatChangeTheResult) {
  const Position game = after("tictactoe", "b2b1a1c3a3a2c1");
  const std::vector<ReviewedMove> moves = review_by(Record(game), "perfect");
  std::string summary;
  for (const ReviewedMove& move : moves)
    summary += fmt::format("{}{} ", move.black_chance(), move.is_mistake() ? "?" : "");
  EXPECT_EQ(summary, "0.5 1? 1 1 1 1 1 ");
}

// This player reports given chances for Black, by the number of stones, and always prefers a1.
class ScriptedAnalyst : public Player {
 public:
  explicit ScriptedAnalyst(std::vector<float> chances) : chances_(std::move(chances)) {}
  void new_game(std::uint64_t) override {}
  Decision decide(const Position& position, const Limits&, const std::stop_token&) override {
    const float value = 2 * chances_.at(position.stone_count()) - 1;
    return {{point("a1")}, position.to_move() == Color::Black ? value : -value};
  }

 private:
  std::vector<float> chances_;
};

std::string mistakes_of(const Record& game, Player& analyst, const Limits& limits = {}) {
  std::string moves;
  for (const ReviewedMove& move : review_game(game, {analyst, limits, 1, 8 << 20, {.nodes = 200}}))
    moves += move.is_mistake() ? fmt::format("{}.{} ", move.number, to_string(move.move)) : "";
  return moves;
}

TEST(Review, FindsTheMoveThatLostInASlowSlideAndSparesTheOpening) {
  Record game = parse_move_list("h8 c3 j8 c5 l8 c7 n8 c9", {});
  ScriptedAnalyst analyst({0.9F, 0.45F, 0.45F, 0.33F, 0.33F, 0.21F, 0.21F, 0.1F, 0.1F});
  EXPECT_EQ(mistakes_of(game, analyst), "1.h8 5.l8 ");
  game.set_opening_stones(2);
  EXPECT_EQ(mistakes_of(game, analyst), "5.l8 ");
}

TEST(Review, MarksTheMoveThatAllowsAForcedWinEvenAcrossAPass) {
  const Record game = parse_move_list("h8 h7 pass g7 i8 i7 a1 j7 k7 f7", {});
  const Entrant net = make_entrant(parse_player("net,nodes=50"), {}, {});
  EXPECT_THAT(mistakes_of(game, *net.make(), net.limits), testing::EndsWith("7.a1 "));
}

TEST(Review, BlamesTheMoveThatLostAndNoneAfterItAndShowsTheWin) {
  const Record game = parse_move_list("h8 a1 i8 o1 h9 a15 i9 j8 g10 f11 g9 f9 j7 k6", {});
  int first_lost = 0;
  for (const ReviewedMove& move : review_by(game, "net,nodes=100")) {
    SCOPED_TRACE(move.number);
    if (move.mover == Color::Black) continue;
    const Position before = game.position.after_moves(move.number - 1);
    if (move.was_lost && first_lost == 0) first_lost = move.number;
    if (!move.is_mistake()) continue;
    EXPECT_FALSE(make_solver(game.rules(), 100, 1, 8 << 20)
                     .solve(before, Budget({.nodes = 10'000}, {}))
                     .proof.is_loss());
    if (move.allows_win) {
      EXPECT_EQ(result_after(game.position.after_moves(move.number), move.line), Result::BlackWins);
    }
  }
  EXPECT_THAT(first_lost, testing::AllOf(testing::Gt(0), testing::Le(8)));
}

TEST(PublicData, AReviewBlamesNoMoveOfARenjuGameThatWasLostAlready) {
  if (test_data().empty()) GTEST_SKIP() << "TENGEN_TEST_DATA is not set";
  read_records(test_data() / "records/2022_renju_0_10_1_1.psq", GameChoice::parse("renju"),
               [](const Record& game) {
                 const std::vector<ReviewedMove> moves = review_by(
                     game, "net,nodes=50", proving_limits({.nodes = 50}).nodes.value_or(0));
                 for (const int number : {16, 18}) {
                   EXPECT_TRUE(moves.at(number - 1).was_lost) << number;
                   EXPECT_FALSE(moves.at(number - 1).is_mistake()) << number;
                 }
               });
}

TEST(Annotation, KeepsTheGameAndItsNotesAndReplacesAnEarlierReview) {
  Record game = parse_move_list("b2 b1", GameChoice::parse("tictactoe"));
  game.tree[2].add_comment("Review: mine.");
  const std::vector<ReviewedMove> review = review_by(game, "perfect");
  const Record once = annotated(game, review);
  EXPECT_THAT(
      std::string(once.tree[2].value("C")),
      testing::StartsWith("Review: mine.\nReview: Black's win chance is 100%. A mistake: it costs "
                          "50 points and allows a forced win"));
  EXPECT_TRUE(once.tree[2].has("BM"));
  EXPECT_EQ(once.moves(), game.moves());
  EXPECT_EQ(once.tree[once.tree.next_sibling(2)].stone, review[1].best);
  const NodeNumber win = once.tree.end_of_line(once.tree.children(2).back());
  EXPECT_EQ(once.position_at(win).result(), Result::BlackWins);
  const Record twice = annotated(once, review);
  EXPECT_EQ(twice.tree.size(), once.tree.size());
  EXPECT_EQ(twice.tree[2].value("C"), once.tree[2].value("C"));

  std::vector<ReviewedMove> milder = review;
  milder[1].best = milder[1].move;
  EXPECT_FALSE(annotated(once, milder).tree[2].has("BM"));
}

}  // namespace
}  // namespace tengen

#include <bit>

#include "arena/players/ladder.h"
#include "arena/players/player_kinds.h"
#include "model/shipped_nets.h"
#include "search/mcts/constants.h"
#include "support/text.h"
#include "tests/helpers/match.h"

namespace tengen {
namespace {

// Every rating rests on the levels. If a change to the search is meant, measure the ladder again
// (docs/measurements.md) and update both.
TEST(Ladder, ItsPlayIsPinned) {
  std::string signature;
  for (const char* const game : {"gomoku", "renju", "connect6"}) {
    for (int level = 1; level <= kAlphaBetaLevels; ++level) {
      Position position = after(game, "h8i9j7");
      const Entrant opponent = ladder_entrant(level, position.rules());
      const std::unique_ptr<Player> player = opponent.make();
      std::uint64_t hash = 0;
      for (int turn = 0; turn < 24 / level && !position.is_over(); ++turn) {
        const Decision decision = player->decide(position, opponent.limits, {});
        play_turn(position, decision.turn);
        hash = derive_seed(hash, position.hash(), decision.nodes);
      }
      signature += fmt::format("{:04x} ", hash & 0xFFFF);
    }
  }
  EXPECT_EQ(signature,
            "50c3 e5c6 1692 203b 7870 789c 318c 427a 91e1 91d0 ccb0 eb2b 48ca d69d e7ec ");
}

TEST(Ladder, ItsNetsNeverChangeAndItsLevelsRise) {
  std::string sums;
  for (const char* const game : {"gomoku", "standard:20", "renju", "connect6"}) {
    std::uint64_t hash = 0;
    for (const float weight : ladder_net(parse_rules(game)).weights)
      hash = derive_seed(hash, std::bit_cast<std::uint32_t>(weight));
    sums += fmt::format("{:04x} ", hash & 0xFFFF);
  }
  EXPECT_EQ(sums, "5474 88ab c925 ee0d ");
  EXPECT_TRUE(std::ranges::is_sorted(kLadder, {}, &LadderLevel::elo));
  EXPECT_EQ(top_level(parse_rules("mnk:7x7x4")), 5);
  EXPECT_EQ(entrant("ladder,level=7", {}).limits.nodes, 1600);
  EXPECT_GT(Match("ladder,level=6", "ladder,level=2", 4).result.score(), 0.5);
}

TEST(Players, EachSearchConstantIsAnOptionThatReachesTheSearch) {
  // What it sees along games that end in runs of fours, and in a turn of two stones.
  std::vector<Position> positions = {after("connect6", "j10k11l10")};
  const Match match("alphabeta,level=3", "alphabeta,level=2", 12);
  for (const PlayedGame& game : match.games) {
    const Position whole = after("gomoku", to_string(game.moves));
    for (int moves = std::max(whole.move_count() - 14, 0); moves < whole.move_count(); ++moves)
      positions.push_back(whole.after_moves(moves));
  }
  std::map<int, EvaluatorFactory> prepared;
  const PlayerContext preparing_once{[&](const Net& net, Precision) {
    EvaluatorFactory& evaluators = prepared[net.rules.row_length];
    return evaluators ? evaluators : evaluators = cpu_evaluators(net);
  }};
  const auto search = [&](const std::string& options) {
    std::uint64_t seen = 0;
    for (const std::span<const Position> some :
         {std::span(positions).first(1), std::span(positions).subspan(1)}) {
      // The ladder's nets never change, so neither does what these positions bring out.
      const Rules& rules = some.front().rules();
      const Entrant net =
          make_entrant(parse_player(fmt::format("{}/nets/ladder/{}.safetensors,nodes=60{}",
                                                TENGEN_SOURCE_DIR, to_string(rules), options)),
                       rules, preparing_once);
      const std::unique_ptr<Player> player = net.make();
      for (const Position& position : some) {
        player->new_game(0);
        const Decision decision = player->decide(position, net.limits, {});
        seen = derive_seed(seen, decision.turn.front().slot(), decision.nodes);
        for (const Candidate& each : decision.candidates)
          seen = derive_seed(seen, each.move.slot(), each.visits);
      }
    }
    return seen;
  };
  for (const SearchConstant& constant : search_constants()) {
    // It needs a clock.
    if (constant.key == "pace") continue;
    const auto at = [&](double value) {
      return search(fmt::format(",{}={:g}", constant.key, value));
    };
    EXPECT_NE(at(constant.low), at(constant.high)) << constant.key;
  }
  EXPECT_EQ(search(",exploration=0.46,Leaf_Win_Nodes=40"), search(""));
  EXPECT_THAT(contents(TENGEN_SOURCE_DIR "/docs/experiments.md"),
              HasSubstr(search_constants_reference()))
      << "paste the output of 'tengen settings --players' into it";
}

TEST(Players, MemoryIsInMegabytesAndTheLadderKeepsItsOwnConstants) {
  const auto settings = [](std::string_view text, const PlayerContext& context = {}) {
    return playing_settings(shipped_net({}), parse_player(text), context);
  };
  EXPECT_EQ(settings("net,memory=64").max_bytes, 64'000'000U);
  EXPECT_EQ(settings("net,memory=4000").max_bytes, 4'000'000'000U);
  EXPECT_THAT(error_of([&] { settings("net,memory=0"); }), HasSubstr("memory"));
  EXPECT_EQ(settings("ladder,level=9").puct.growth, 0);
  EXPECT_EQ(settings("ladder,level=9", {.analyses = true}).root_proof_effort, 0);
}

TEST(Players, BadSpecificationsSayWhatWouldBeRight) {
  EXPECT_THAT(error_of([] { entrant("alfabeta", {}); }), HasSubstr("alphabeta"));
  EXPECT_THAT(error_of([] { entrant("alphabeta,level=6", {}); }), HasSubstr("from 1 to 5"));
  EXPECT_THAT(error_of([] { entrant("alphabeta,algorithm=x", {}); }),
              HasSubstr("pvs, mtdf, plain"));
  EXPECT_THAT(error_of([] { entrant("uct,level=1", {}); }), HasSubstr("rollouts"));
  EXPECT_THAT(error_of([] { entrant("net,taper=2", {}); }),
              HasSubstr("taper: '2' is not a number from 0 to 1"));
  EXPECT_THAT(error_of([] { entrant("net,increment=5", {}); }), HasSubstr("needs clock="));
  EXPECT_THAT(error_of([] { entrant("ladder", {}); }), HasSubstr("level=1 to 9"));
  EXPECT_THAT(error_of([] { entrant("ladder,level=6", parse_rules("tictactoe")); }),
              HasSubstr("ends at level 5"));
  EXPECT_THAT(error_of([] { entrant("perfect", {}); }), HasSubstr("too large"));
  EXPECT_THAT(error_of([] { entrant("net", parse_rules("mnk:6x6x4")); }),
              HasSubstr("no net is shipped"));
  EXPECT_THAT(error_of([] { entrant("gomocup:/no/such/engine", {}); }),
              HasSubstr("not an executable"));
}

TEST(Players, EveryChoiceThatTheHelpListsIsAcceptedAndNoOther) {
  const Rules rules = parse_rules("tictactoe");
  int choices = 0;
  for (const PlayerKind& kind : player_kinds()) {
    for (const std::string_view option : split(kind.options, " ")) {
      if (kind.is_external() || option.find('|') == std::string_view::npos) continue;
      const std::size_t values = option.find('=') + 1;
      const std::string start = fmt::format("{},{}", kind.name, option.substr(0, values));
      for (const std::string_view value : split(option.substr(values), "|")) {
        EXPECT_NO_THROW(entrant(start + std::string(value), rules)) << start << value;
        ++choices;
      }
      EXPECT_THAT(error_of([&] { entrant(start + "other", rules); }), HasSubstr("'other'"));
    }
  }
  EXPECT_GT(choices, 0);
}

TEST(Players, APathMayHoldCommasAndSpaces) {
  const Scratch scratch;
  const PlayerSpec spec = parse_player(
      scratch.write("a, b.safetensors", encode_net(random_net({}, {}, 1))).string() + ", Nodes=5");
  EXPECT_TRUE(spec.net.has_value());
  EXPECT_EQ(spec.limits.nodes, 5);
}

TEST(Players, AnyTakesANameAndANetABook) {
  EXPECT_EQ(entrant("greedy,name=Old Faithful", {}).name, "Old Faithful");
  EXPECT_THAT(error_of([] { entrant("greedy,name=\x1b[2J", {}); }), HasSubstr("printable"));
  const Scratch scratch;
  const Entrant net =
      entrant("net,nodes=9,book=" + scratch.write("book.txt", "h8a1\n").string(), {});
  const auto player = net.make();
  EXPECT_THAT(player->decide(after("gomoku", "h8"), net.limits, {}).turn, ElementsAre(point("a1")));
  const Limits focused{.nodes = 9, .focus = {.only = points("g7")}};
  EXPECT_THAT(player->decide(after("gomoku", "h8"), focused, {}).turn, ElementsAre(point("g7")));
}

TEST(Players, ANetPlaysQuantisedUnlessItIsToPlayInFloats) {
  const Position position = after("gomoku", "h8i9j10c3i8");
  const auto value_of = [&](const std::string& options) {
    const Entrant net = entrant("net,nodes=1" + options, {});
    return net.make()->decide(position, net.limits, {}).value.value_or(-2);
  };
  EXPECT_EQ(value_of(""), value_of(",precision=quantised"));
  EXPECT_NE(value_of(""), value_of(",precision=float"));
  EXPECT_NEAR(value_of(""), value_of(",precision=float"), 0.01);
  EXPECT_THAT(error_of([] { entrant("net,precision=double", {}); }), HasSubstr("quantised, float"));
}

TEST(Players, ANetTakesTheDefaultThreadsUnlessItNamesItsOwnOrANodeLimit) {
  for (const auto& [text, threads] :
       {std::pair("net", 3), std::pair("net,threads=2", 2), std::pair("net,nodes=9", 1)}) {
    int evaluators = 0;
    const auto counted = [&](const Net& net, Precision) -> EvaluatorFactory {
      return [&, make = cpu_evaluators(net)](const Rules& rules) {
        ++evaluators;
        return make(rules);
      };
    };
    make_entrant(parse_player(text), {}, {.prepare_net = counted, .default_threads = 3}).make();
    EXPECT_EQ(evaluators, threads) << text;
  }
}

}  // namespace
}  // namespace tengen

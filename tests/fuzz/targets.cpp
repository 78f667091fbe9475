#include "tests/fuzz/targets.h"

#include <zstd.h>

#include <sstream>

#include "frontends/protocols/protocols.h"
#include "frontends/terminal/dialogue.h"
#include "frontends/web/routes.h"
#include "frontends/web/run_library.h"
#include "game/notation.h"
#include "game/records/record_encoder.h"
#include "game/records/record_file.h"
#include "game/records/renlib.h"
#include "game/records/sgf.h"
#include "selfplay/game_record.h"
#include "support/text.h"
#include "trainer/compare/comparison.h"
#include "trainer/config/config_file.h"
#include "trainer/ratings/rating_curve.h"
#include "trainer/storage/run_state.h"

namespace tengen {
namespace {

using namespace std::string_literals;

void require(bool holds, const std::string& property) {
  if (!holds) throw std::logic_error("it is not true that " + property);
}

// A refusal of Tengen's own output is a fault too.
void must_read(const std::function<void()>& read) {
  try {
    read();
  } catch (const InputError& error) {
    throw std::logic_error(std::string("Tengen refuses its own output: ") + error.what());
  }
}

// The first line of an input stands for its flags.
std::pair<std::string_view, std::string_view> first_line(std::string_view bytes) {
  const std::size_t end = std::min(bytes.find('\n'), bytes.size());
  return {bytes.substr(0, end), bytes.substr(std::min(end + 1, bytes.size()))};
}

// That line is the game, and after a space perhaps the file's name.
void fuzz_records(std::string_view bytes) {
  const auto [flags, file] = first_line(bytes);
  const std::string_view game = flags.substr(0, flags.find(' '));
  const GameChoice choice = game.empty() ? GameChoice() : GameChoice::parse(game);
  parse_records(file, flags.substr(game.size()), choice, [](const Record& record) {
    draw_board(record.position);
    const std::string sgf = write_sgf(record);
    int games = 0;
    must_read([&] {
      read_sgf(sgf, {}, [&](const Record& again) {
        ++games;
        require(again.position.hash() == record.position.hash() &&
                    again.moves() == record.moves() && again.rules() == record.rules() &&
                    again.tree.size() == record.tree.size(),
                "a record survives SGF");
      });
    });
    require(games == 1, "a record stays one game");
    if (record.has_setup() || !suits(OpeningRule::Pro, record.rules()) ||
        record.rules().on_board_of({}) != record.rules())
      return;
    RecordEncoder library(".lib");
    library.add(record);
    must_read([&] { read_renlib(library.files().front(), {}); });
  });
}

// Dispatches from the table of routes as the server does, with a runs folder that holds nothing.
struct FuzzServer {
  web::RunLibrary runs{"/dev/null"};
  web::Backend backend{runs, &runs, {.memory_bytes = std::size_t{4} << 20}};

  // A search is checked and accepted, but is not run.
  Json ask(std::string_view route, std::string_view body, Json query = Json::object()) {
    const web::Answer answer = web::dispatch(backend, route, {body, std::move(query)});
    return std::holds_alternative<Json>(answer) ? std::get<Json>(answer) : Json();
  }
};

// Each line is a request, and all but the first are for the session that it starts.
void fuzz_sessions(std::string_view bytes) try {
  FuzzServer server;
  Json view;
  for (const std::string_view line : split(bytes, "\n")) {
    const std::string name = view.is_null() ? "" : view["session"];
    view = server.ask("session", fmt::format(R"({{"session":"{}",{}}})", name, line));
    if (!view.contains("state")) return;
    if (!view.contains("sgf")) continue;
    must_read([&] {
      const Json file =
          server.ask("open", view["sgf"].get<std::string>(), {{"name", "a.sgf"}})["file"];
      const Json again =
          server.ask("session", json_line({{"file", file}, {"state", view["state"]}}));
      require(again["position"] == view["position"], "a session opens as it was left");
      view = again;
    });
  }
} catch (const web::Refusal& refusal) {
  throw InputError("{}", refusal.what());
}

void fuzz_config(std::string_view bytes) {
  Config config;
  apply_config(config, {"", "", std::string(bytes)});
  Config again;
  must_read([&] { apply_config(again, {"", "", to_yaml(config)}); });
  require(to_yaml(again) == to_yaml(config), "a config survives YAML");
}

std::string zstd_frame(std::string_view bytes) {
  std::string packed(ZSTD_compressBound(bytes.size()), '\0');
  packed.resize(ZSTD_compress(packed.data(), packed.size(), bytes.data(), bytes.size(), 1));
  return packed;
}

// The first byte chooses the kind of file.
void fuzz_run_files(std::string_view bytes) {
  if (bytes.empty()) return;
  const std::string_view file = bytes.substr(1);
  if (bytes[0] == 'n') {
    const Net net = decode_net(file);
    must_read(
        [&] { require(decode_net(encode_net(net)).weights == net.weights, "a net survives"); });
  } else if (bytes[0] == 's') {
    RunState state = decode_state(file);
    state.learner = save_optimizer(load_optimizer(state.learner, state.config));
    must_read([&] { decode_state(encode_state(state)); });
  } else if (bytes[0] == 'm') {
    const Metrics metrics = parse_metrics(file);
    must_read([&] { parse_metrics(to_json(metrics)); });
  } else if (bytes[0] == 'r') {
    const RatingGames games = decode_rating_games(file);
    must_read([&] { decode_rating_games(encode_rating_games(games)); });
    curve_table(RatingCurve(games.results).points);
  } else if (bytes[0] == 'c') {
    const Comparison comparison = decode_comparison(file);
    must_read([&] { decode_comparison(encode_comparison(comparison)); });
  } else {
    const GameFile read = decode_games(zstd_frame(file));
    require(decode_games(encode_games(read.rules, read.games)).games == read.games,
            "games survive");
  }
}

// The checksums are switched off, or no mutation would get past them.
std::vector<std::string> unchecked_run_files() {
  const auto unchecked = [](std::string file) {
    return file.replace(file.find("checksum"), 1, "_");
  };
  Config config;
  config.net = {NetKind::Resnet, 1, 1};
  const Net net = random_net(config.game, config.net, 1);
  const RunState state{config, save_optimizer(Optimizer(net))};
  const GameRecord game{parse_points("h8i9j10", {}), {}, {{0.5F, 0, 1}}, {{{9, 9}, 100}}};
  const std::string packed = encode_games({}, std::vector{game, game});
  std::string games(ZSTD_getFrameContentSize(packed.data(), packed.size()), '\0');
  ZSTD_decompress(games.data(), games.size(), packed.data(), packed.size());
  const std::vector<Pairing> results = {{1, 0, 2, 1, 1, {{2, 1.5}, {2, 1}}},
                                        {1, -2, 2, 0, 0, {{2, 2}}}};
  const Comparison comparison{
      {{{{"keep_every", "5"}}, {"a", "b"}}}, 1, {"a@1", "b@1"}, {results[0]}, 2};
  return {"r" + encode_rating_games({100, results}),
          "c" + encode_comparison(comparison),
          "n" + unchecked(encode_net(net)),
          "s" + unchecked(encode_state(state)),
          "m" + to_json({.load = BatchLoad(),
                         .rating_games = Tally(),
                         .gain = Rating{.bound = Bound::Over},
                         .rating = Rating()}),
          "g" + games};
}

// The first line is the game, and for the dialogue with a person it starts with "play ".
void fuzz_protocols(std::string_view bytes) {
  const auto [game, script] = first_line(bytes);
  std::istringstream input{std::string(script)};
  std::ostringstream output;
  // Saving would write files, and a hint would take long.
  if (game.starts_with("play ") && lower_case(script).find("save") == std::string::npos &&
      lower_case(script).find("hint") == std::string::npos) {
    LiveGame table(Session::game(Record(parse_rules(game.substr(5))), {}, {}), {}, {}, 1);
    return play_dialogue(table, input, output);
  }
  const Rules rules = parse_rules(game);
  Engine engine(parse_player(rules.has_rows() ? "greedy" : "random"), {});
  // Loading a record would read files.
  if (lower_case(script).find("load") != std::string::npos) return;
  usual_protocol(rules)(engine, rules, input, output);
}

// The first line names routes, as in "/position/sgf", and the rest is their body. Otherwise the
// input is a player, or a Host header and an Origin header.
void fuzz_requests(std::string_view bytes) try {
  const auto [header, body] = first_line(bytes);
  if (header.starts_with('/')) {
    FuzzServer server;
    for (const std::string_view route : split(header, "/")) json_line(server.ask(route, body));
  } else if (body.empty()) {
    web::parse_built_in_player(header);
  } else {
    web::check_addressed_here(header, body, "127.0.0.1");
  }
} catch (const web::Refusal& refusal) {
  throw InputError("{}", refusal.what());
}

}  // namespace

std::vector<FuzzTarget> fuzz_targets() {
  return {
      {"records",
       fuzz_records,
       {"\n(;GM[4]FF[4]SZ[15]RU[Renju]PB[a\\]b]RE[B+]AB[aa:bb]AW[cc]PL[W];W[hh](;B[ii]C[x])(;B[]))",
        "\n(;GM[511]SZ[19];B[j10];W[k11l10];B[j9j8])(;FF[4]SZ[9:7];B[ab];W[cd])",
        "standard\nPiskvorky 15x15, 11:11, 0\r\n8,8,10\r\n9,9,0\r\none.zip\r\ntwo.zip\r\n-1\r\n",
        "renju\n# two games\nh8g6f6g5f7g4h7g3g2a1\nH8, I9\n",
        "connect6:13\n0,0, 1,-1, 2,0\n",
        "\n(;CA[GBK]PB[\xD5\xC5];B[hh]LB[aa:\x81\x5D];W[];B[ii](;AB[cc];W[dd])(;W[hh]))",
        " a.lib\n\x78\x08Title\x08Two\0\x69\x91\0\x01Z\0\0\0\x02\x60}l\xAE \x11\x43\0\x01zz\0\0"s,
        "\n(;GM[1]SZ[5]KM[.5]AB[ab];W[aa];B[ba](;W[];B[tt])(;B[aa];W[aa]))",
        "\n(;GM[2]SZ[4];B[ba];W[aa])",
        " a.obf\n-----OX--XO----- X; B1:+2; a2:-4;\n",
        "othello\nd3c3b3b2f5a3a1c1f6\n",
        " a.pos\n\x03\x70\x01\xE0",
        " a.sav\n15\n15\n2\n7 7\n6 7\n",
        "\n{[C6][a][b][\xCF\xC8\xCA\xD6\xCA\xA4][c][d];B(J,10)MARK[1];W(I,9);W(K,9)}",
        "\n[Black \"a\"]\n[GameType \"61,15\"]\n1. h8 i9 2. j6 white 3. -- g7 1-0\n",
        "\n1. h8 i9 2. j6\nblack 3. g7\n0-1\n",
        "\nmoves,score\n4453,-2\n12 0\n",
        "mnk:5x5x3 a.rec\na\nb\n0,0,5\n0,1,0\n1,0,9\n1,1,9\n2,0,9\n2,1,9\n4,4,9\n0\n",
        "\n(;RU[sixwinruleSIXWINRULE_NEVERwallblock1]C[\0];B[hh](;W[aa])(;W[bb]C[x]))"s,
        R"(
<database><players><player id='1' name='&lt;'/></players><games><game black='1'
bresult='1'><move>h8 i9 -- h8</move></game></games></database>)"}},
      {"sessions",
       fuzz_sessions,
       {R"("game":"renju","opening_rule":"soosyrv8","seats":[{"time":900},{"person":false}]
"action":"say","words":"h8 i9 j6","elapsed":20
"action":"engine","words":"white g7 2"
"action":"undo"
"action":"resign")",
        R"("game":"go:3","moves":"b1 a1 a2 pass"
"action":"pass"
"action":"go","node":2
"action":"line","words":"pass c3 pass","text":"x"
"action":"promote"
"action":"rules","text":"gomoku"
"action":"remove")",
        R"("game":"standard:9","moves":"a1 b2 pass c3"
"action":"go","node":1
"action":"line","words":"d4 e5","text":"x"
"action":"promote"
"action":"mark","words":"a1","text":"letter"
"action":"rules","text":"renju"
"action":"redo"
"action":"remove")"}},
      {"config",
       fuzz_config,
       {find_config("alphazero").yaml, "\xEF\xBB\xBFgame: renju:13\r\nnet: {layers: 2}\r\n",
        "format_version: 1\n---\nseed: &a 7\nsearch.simulations: *a\n"}},
      {"run-files", fuzz_run_files, unchecked_run_files()},
      {"protocols",
       fuzz_protocols,
       {"gomoku\nABOUT\nINFO rule 4\nINFO timeout_turn 50\nINFO time_left 900\n"s +
            "INFO max_memory 99\nSTART 9\nBEGIN\nTURN 1,1\nTAKEBACK 1,1\nRESTART\n" +
            "RECTSTART 9,6\nBOARD\n0,0,1\n1,0,2\nDONE\n",
        "standard\nSTART 15\nSWAP2BOARD\n7,7\n8,7\n9,9\nDONE\n"s +
            "YXBOARD\n1,1,1\nDONE\nYXSHOWFORBID\nEND\n",
        "renju\nstart 15 12\nyxshowinfo\nyxblockpath\n1,1\ndone\n"s +
            "yxsoosorvstep4 2\n6,7\n5,7\n5,8\n0,0\ndone\nyxswap2step1\nyxbalancetwo 9\n",
        "connect6\nname\nnew white\nmove JJ\nblack AABB\nwhite CCDD\nnext\ndepth 2\nprint\nquit\n",
        "go:7\n1 komi 6\nfixed_handicap 3\nplay w d4\ngenmove b\nplay b pass\nundo\nboardsize 3\n"s +
            "set_free_handicap a1 b2\ntime_settings 1 2 3\ngenmove w\nfinal_score\nshowboard\n",
        "othello:4\nplay b b1\nplay b d3\ngenmove w\ngenmove w\nundo\nfinal_status_list alive\n",
        "play go:3\nb1\na1\na2\npass\nundo\npass\npass\n",
        "play renju:9\ne5\nhelp\nf6\nundo\na1\nresign\n"}},
      {"requests",
       fuzz_requests,
       {R"(/position/sgf
{"game":"renju","moves":["h8","i9"],"black":"a]","comment":"\u00e9","result":"draw"})",
        R"(/position/sgf
{"game":"connect6:9","setup":{"black":"a1 a2","white":["b1"],"to_move":"white"},"moves":"c1c2c3"})",
        "alphabeta,level=2,ms=1e2,algorithm=mtdf", "localhost:8015\nhttp://localhost:8015"}},
  };
}

}  // namespace tengen

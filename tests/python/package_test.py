"""The Python package."""

import copy
import pickle
import re
import subprocess
import sys
import threading
from itertools import islice
from pathlib import Path

import numpy as np
import pytest
import tengen
from conftest import ROOT, command, interrupt_soon


def first_legal(game):
    return game.legal_moves()[0]


@pytest.mark.parametrize("page", ["python.md", "exporting.md"])
def test_the_manuals_examples_run_as_written(page):
    assert ROOT not in Path(tengen.__file__).parents
    blocks = re.findall(r"```(python|sh)\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)
    assert sum(language == "python" for language, _ in blocks) >= 2
    for language, code in blocks:
        if language == "python":
            subprocess.run([sys.executable, "-I", "-c", code], check=True)
        for line in re.findall(r"^scripts/run ([^#\n]*)", code, re.MULTILINE):
            command(*line.split(), "--json")


def test_a_game_follows_its_rules():
    game = tengen.Game("renju", "h8 g6 f6 g5 f7 g4 h7 g3")
    assert (game.name, game.to_move, game.result, game.at("G6")) == (
        "renju",
        "black",
        None,
        "white",
    )
    game.play(["g2", "a1"])
    [(row, column)] = np.argwhere(game.planes()[2])
    forbidden = game.point(row, column)
    assert forbidden not in game.legal_moves()
    assert len(game.legal_moves()) == 225 - 11
    for twin in [game.copy(), copy.copy(game), pickle.loads(pickle.dumps(game))]:
        twin.play(forbidden)
        assert (twin.result, twin.to_move, twin.legal_moves()) == ("white", None, [])
    assert len(game.moves) == 10
    assert tengen.Game("connect6", "j10").stones_left == 2
    assert tengen.Game("connect4", "443").moves == ["d1", "d2", "c1"]
    assert tengen.Game("tictactoe", "b2 a1 a2 c2 b1 b3 a3 c1 c3").result == "draw"


def test_a_move_is_also_its_index_in_the_policy():
    game = tengen.Game("mnk:5x4x3", [3, np.int64(7), "a4"])
    game.play(np.array(19))
    assert game.moves == ["d1", "c2", "a4", "e4"]
    assert np.array_equal(game.legal_mask(), game.planes()[:2].sum(axis=0).ravel() == 0)
    assert [
        game.move_name(move) for move in np.flatnonzero(game.legal_mask())
    ] == game.legal_moves()
    othello = tengen.Game("othello:6")
    assert (othello.policy_size, othello.move_index("pass"), othello.move_name(6)) == (37, 36, "a2")
    assert tengen.Player("net", nodes=9).analyze(othello, only=[13])["best"] == ["b3"]
    assert tengen.rate(lambda _: 10**6, opponent="random", games=2)["forfeits"] == 2
    with pytest.raises(TypeError, match="a point or two moves"):
        game.play((0, 1))
    for wrong in [3.0, None, True, [[1]]]:
        with pytest.raises(TypeError, match="or an integer"):
            game.play(wrong)


def test_games_are_equal_by_their_rules_and_moves():
    games = [tengen.Game("gomoku", "h8 i9 j9"), tengen.Game("GOMOKU:15", ["h8i9", 129])]
    assert games[0] == games[1]
    assert len(set(games)) == 1
    for other in [tengen.Game("renju", "h8 i9 j9"), tengen.Game("gomoku", "j9 i9 h8"), "h8 i9 j9"]:
        assert games[0] != other


def test_moves_are_played_all_or_none():
    game = tengen.Game()
    with pytest.raises(ValueError, match="move 3"):
        game.play("h8 i9 h8")
    assert game.moves == []


@pytest.mark.parametrize(
    ("mistake", "reason"),
    [
        (lambda: tengen.Game("chess"), "chess"),
        (lambda: tengen.Game().play(225), "from 0 to 224"),
        (lambda: tengen.Game().play(-1), "from 0 to 224"),
        (lambda: tengen.self_play(seed=-1), "a seed runs from 0"),
        (lambda: tengen.Player(node=5), "nodes"),
        (lambda: tengen.Game().undo(), "no move to undo"),
        (lambda: tengen.Game().point(15, 0), "off the"),
        (lambda: tengen.Player("missing.safetensors"), "no such player"),
        (lambda: tengen.Player().analyze(tengen.Game(), lines=0), "lines must be"),
        (lambda: tengen.Player().choose(tengen.Game("tictactoe", "a1b1a2b2a3")), "is over"),
        (lambda: tengen.rate(first_legal, games=0), "a game or more"),
        (lambda: tengen.rate(lambda _: "h8 h9", opponent="random"), "not one point"),
        (lambda: tengen.self_play("alphabeta"), "is not a net"),
        (lambda: tengen.train("tictactoe", settings={"learner.rat": 1}), "learner.rate"),
    ],
)
def test_a_mistake_is_a_value_error_that_names_it(mistake, reason):
    with pytest.raises(ValueError, match=reason):
        mistake()


def test_an_analysis_is_the_commands():
    flags = ["--game", "renju", "--moves", "h8i9", "--lines", 2, "--exclude", "i8", "--json"]
    [expected] = command("analyze", "--player", "net,nodes=300", *flags)
    player = tengen.Player("net,nodes=300")
    player.analyze(tengen.Game("gomoku"))
    for _ in range(2):
        assert player.analyze(tengen.Game("renju", "h8i9"), lines=2, exclude=["i8"]) == expected


def test_a_python_player_runs_on_the_callers_thread_and_may_spoil_its_game():
    threads, seeds = set(), []

    class Vandal:
        def new_game(self, seed):
            seeds.append(seed)

        def __call__(self, game):
            threads.add(threading.current_thread())
            move = first_legal(game)
            game.play(move)
            return move

    rating = tengen.rate(Vandal(), opponent="greedy", games=6)
    assert (rating["losses"], rating["forfeits"], len(seeds)) == (6, 0, 6)
    assert threads == {threading.current_thread()}
    assert tengen.rate(lambda game: game.moves[0], opponent="random", games=2)["forfeits"] == 2
    assert tengen.rate(tengen.Player("net,nodes=50"), "renju", "random", 4)["wins"] == 4


def test_a_python_players_exception_reaches_the_caller():
    with pytest.raises(ZeroDivisionError):
        tengen.rate(lambda _: 1 / 0, opponent="random")
    with pytest.raises(TypeError, match="not NoneType"):
        tengen.rate(lambda _: None, opponent="random")


@pytest.mark.parametrize(
    "endless",
    [
        lambda: tengen.Player("net,ms=1e9").analyze(tengen.Game("gomoku", "h8a1")),
        lambda: tengen.Player("uct,ms=1e9").choose(tengen.Game("gomoku", "h8a1")),
        lambda: tengen.rate(first_legal, opponent="net,ms=1e9"),
        lambda: tengen.self_play(games=100_000, simulations=1000),
        lambda: tengen.train("gomoku", settings={"selfplay.games": 100_000}),
    ],
)
def test_other_threads_run_meanwhile_and_ctrl_c_ends_the_call(endless):
    with interrupt_soon(), pytest.raises(KeyboardInterrupt):
        endless()
    assert threading.active_count() == 1


def test_self_play_depends_on_the_seed_and_not_on_the_threads():
    one, two, other = (
        tengen.self_play(game="renju:11x9", games=4, seed=seed, threads=threads)
        for seed, threads in [(1, 1), (1, 2), (2, 2)]
    )
    count = len(one["value"])
    assert one["planes"].shape == (count, 4, 9, 11)
    assert all(np.array_equal(one[key], two[key]) for key in one)
    assert not np.array_equal(one["planes"], other["planes"])
    assert not (one["policy"] * one["planes"][:, :2].sum(axis=1)).any()


def test_batches_are_full_and_hold_each_position_once():
    batches = list(islice(tengen.batches(size=50, games=1), 6))
    assert {len(array) for batch in batches for array in batch.values()} == {50}
    seen = {
        (number, planes.tobytes())
        for batch in batches
        for number, planes in zip(batch["game"], batch["planes"], strict=True)
    }
    assert len(seen) == 300


def test_training_waits_for_its_callback_which_can_stop_it():
    seen = []

    def watch(metrics):
        seen.append((metrics["generation"], command("show", "./-run", "--json")[0]["generation"]))
        return metrics["generation"] < 3

    assert tengen.train("tictactoe", out="-run", callback=watch)["generation"] == 3
    assert seen == [(1, 1), (2, 2), (3, 3)]
    with pytest.raises(ZeroDivisionError):
        tengen.train(out="-run", callback=lambda _: 1 / 0)
    assert tengen.train(out=Path("-run"), generations=6)["generation"] == 6


def test_a_pass_is_a_move_and_comes_last_in_a_policy():
    game = tengen.Game("go:5", "c3 pass")
    assert game.moves == ["c3", "pass"]
    assert game.legal_moves()[-1] == "pass"
    assert game.planes().shape == (9, 5, 5)
    assert tengen.Player("net,nodes=50").choose(game) == "pass"
    arrays = tengen.self_play(game="othello:6", games=4, simulations=4)
    assert arrays["planes"].shape[1:] == (5, 6, 6)
    assert arrays["policy"].shape[1:] == (37,)

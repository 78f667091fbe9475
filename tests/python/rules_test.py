"""Games in Python, and C++ plugins."""

import copy
import pickle
import random
import subprocess
import sys

import numpy as np
import pytest
import tengen
from conftest import BUILD, ROOT, interrupt_soon
from pente import Pente
from transformer import Transformer

QUICK = {"selfplay.games": 8, "search.simulations": 4, "learner.batch": 32, "rating.games": 0}


class Pawns(tengen.Rules):
    """The Breakthrough of examples/."""

    width = height = 6
    symmetries = "left_right_mirror"
    displacements = tuple((rows, columns) for rows in (1, -1) for columns in (-1, 0, 1))
    loses_without_move = True

    def start(self, state):
        state.board = np.repeat([1, 1, 0, 0, -1, -1], 6).reshape(6, 6)

    def legal_moves(self, state):
        for row, column in np.argwhere(state.board == state.to_move):
            for to in {max(column - 1, 0), column, min(column + 1, 5)}:
                there = state.board[row + state.to_move, to]
                if there == 0 or (there != state.to_move and to != column):
                    yield (row, column), (row + state.to_move, to)

    def play(self, state, move):
        state.board[move[0]], state.board[move[1]] = 0, state.to_move
        if move[1][0] in (0, 5):
            state.winner = state.to_move
        state.to_move *= -1


class Filling(tengen.Rules):
    width, height = 4, 3

    def play(self, state, move):
        if move != tengen.PASS:
            state.board[move] = state.to_move
        state.to_move = -state.to_move


def variant(**changes):
    return type("Variant", (Filling,), changes)


def test_a_game_in_python_is_the_same_as_its_twin_in_cpp():
    choices = random.Random(1)
    for _ in range(20):
        games = [tengen.Game(Pawns), tengen.Game(f"plugin:{BUILD}/libbreakthrough.so")]
        while games[1].result is None:
            assert games[0].legal_moves() == games[1].legal_moves()
            assert np.array_equal(games[0].planes(), games[1].planes())
            move = choices.choice(np.flatnonzero(games[0].legal_mask()))
            games[0].play(move)
            games[1].play(games[1].move_name(move))
        assert games[0].result == games[1].result
    assert len(games[0].moves[0]) == len("a2a3")


def test_pente_captures_pairs_and_counts_them():
    game = tengen.Game(Pente, "a1 b1 g7 c1 d1")
    assert [game.at(point) for point in ["a1", "b1", "c1", "d1"]] == ["black", None, None, "black"]
    assert game.planes()[4:, 0, 0].tolist() == [0, 0, 0, 0, 1, 0, 0, 0]
    game.undo()
    assert game.at("b1") == "white"
    assert tengen.Game(Pente, "a1 a3 b1 b3 c1 c3 d1 d3 e1").result == "black"
    assert tengen.check(Pente(6), 20)["mistakes"] == []
    for twin in [pickle.loads(pickle.dumps(game)), copy.deepcopy(game)]:
        assert twin == game


@pytest.mark.parametrize(
    "form",
    [
        lambda mask: mask,
        lambda mask: mask.astype(int),
        lambda mask: np.append(mask, False),
        lambda mask: [*mask.ravel().astype(int).tolist(), 0],
        np.argwhere,
        np.flatnonzero,
        lambda mask: zip(*np.nonzero(mask), strict=True),
    ],
)
def test_legal_moves_may_have_any_usual_form(form):
    rules = variant(has_pass=True, legal_moves=lambda _, state: form(state.board == 0))
    game = tengen.Game(rules, [0, 1, 2, 3, 4, 6, 7, 8])
    assert game.legal_moves() == ["b2", "b3", "c3", "d3"]
    game.play(game.legal_moves())
    assert game.result == "draw"


def test_passes_scores_and_labels():
    rules = variant(
        has_pass=True,
        legal_moves=lambda _, state: [tengen.PASS, (0, 0)] if state.board[0, 0] == 0 else [],
        score=lambda _, state: (int(state.board[0, 0] == 1), 2 * (state.board[0, 0] == -1)),
        label=lambda _, state, point: "K",
    )
    game = tengen.Game(rules, [12, 0])
    assert (game.moves, game.result) == (["pass", "a1"], "white")
    assert "Black 0, White 2" in str(game)
    assert "[k]" in str(game)


def setting(name, value):
    return {"play": lambda _, state, move: setattr(state, name, value)}


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"width": 23}, "width must be from 3 to 22"),
        ({"name": "My Game"}, "name must be"),
        ({"memory": 65}, "memory must be"),
        ({"symmetries": ["mirror"]}, "'mirror' is not one of left_right_mirror"),
        ({"symmetries": "all"}, "need a square board"),
        ({"displacements": [(0, 1)]}, "must define legal_moves"),
        ({"play": tengen.Rules.play}, "must define play"),
        ({"play": lambda *_: 1}, "return nothing, not 1"),
        ({"legal_moves": lambda *_: None}, "list of moves or a mask, not None"),
        ({"legal_moves": lambda *_: [(3, 0)]}, r"lists \(3, 0\)"),
        ({"legal_moves": lambda *_: np.ones((4, 3), bool)}, "legal_moves lists"),
        ({"legal_moves": lambda *_: ["pass"]}, "has_pass is False"),
        ({"planes": lambda *_: np.ones((1, 4, 3))}, r"shape \(1, 3, 4\)"),
        ({"planes": lambda *_: np.full((3, 4), 0.5)}, "only 0 and 1"),
        ({"score": lambda *_: 3}, "two integers"),
        (setting("to_move", 0), "to_move must be 1 or -1, not 0"),
        (setting("winner", False), "winner must be"),
        (setting("board", np.full((3, 4), 2)), "puts 2 on the board"),
        (setting("board", np.zeros(12)), "must keep the shape"),
    ],
)
def test_a_mistake_in_the_rules_is_a_value_error_that_names_it(changes, reason):
    with pytest.raises(ValueError, match=reason):
        game = tengen.Game(variant(**changes), 0)
        str(game), game.planes()


def test_check_finds_what_only_play_shows():
    def mistakes(**changes):
        return " ".join(tengen.check(variant(**changes), 30)["mistakes"])

    chance = random.Random(1)
    assert mistakes() == ""
    assert "half_turn does not hold" in mistakes(
        symmetries="half_turn", planes=lambda *_: np.arange(12).reshape(3, 4) == 0
    )
    assert "two answers" in mistakes(score=lambda *_: (chance.randrange(9), 0))
    assert "ZeroDivisionError" in mistakes(score=lambda _, state: (1 // int(state.board.sum()), 0))
    with interrupt_soon(), pytest.raises(KeyboardInterrupt):
        tengen.check(Pente, 10**9)


def test_an_exception_in_the_rules_reaches_the_caller_and_undoes_the_move():
    def legal_moves(_, state):
        return state.board == 0 if np.count_nonzero(state.board) < 3 else 1 / 0

    game = tengen.Game(variant(legal_moves=legal_moves), "a1")
    for use in [lambda: game.play("b1 c1"), lambda: tengen.Player("uct", nodes=50).choose(game)]:
        with pytest.raises(ZeroDivisionError):
            use()
    assert game.moves == ["a1"]


def test_a_game_that_is_defined_again_takes_the_name_while_it_is_used():
    first = variant(**setting("winner", tengen.BLACK))
    second = variant(**setting("winner", tengen.WHITE))
    for rules, winner in [(first, "black"), (second, "white"), (first, "black")]:
        assert tengen.Game(rules, 0).result == tengen.Game("plugin:variant:4x3", 0).result == winner


def test_a_games_parameters_are_a_part_of_it():
    rules = Pente(5)
    small = tengen.Game(rules)
    rules.width = rules.height = 7
    assert tengen.Game(rules) == tengen.Game(Pente) != small
    assert tengen.Game(variant(komi=1)) != tengen.Game(variant(komi=2))
    with pytest.warns(UserWarning, match="did you mean loses_without_move"):
        tengen.Game(variant(lose_without_move=True))


def test_the_interpreter_exits_cleanly_while_a_daemon_thread_searches():
    code = """
import threading, tengen
from pente import Pente
started = threading.Event()
class Signalling(Pente):
    def play(self, state, move):
        started.set()
        super().play(state, move)
player, game = tengen.Player("uct", ms=1e9), tengen.Game(Signalling)
threading.Thread(target=player.choose, args=[game], daemon=True).start()
started.wait()
"""
    done = subprocess.run(
        [sys.executable, "-c", code], cwd=ROOT / "examples", capture_output=True, check=False
    )
    assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.parametrize("game", [Pente(5), Pawns, f"plugin:{BUILD}/libhex.so"])
@pytest.mark.parametrize("has_model", [False, True])
def test_any_game_trains_with_our_net_or_a_model_and_resumes(game, has_model):
    start = tengen.Game(game)
    model = Transformer(start, width=8, layers=1) if has_model else None
    for generations in (1, 2):
        last = tengen.train(
            game=game, model=model, out="r", generations=generations, settings=QUICK
        )
    assert last["games"] == 16
    net = tengen.Net(model, weights="r") if has_model else "r"
    assert tengen.Player(net, nodes=8).choose(start) in start.legal_moves()
    positions = tengen.self_play(net, games=2, simulations=4)
    assert positions["policy"][0].size == start.policy_size
    assert tengen.rate(lambda game: game.legal_mask().argmax(), game, "random", 2)["forfeits"] == 0


def test_a_net_that_needs_libtorch_is_refused_before_the_run_begins(tmp_path):
    with pytest.raises(ValueError, match="use a cells net"):
        tengen.train(game=Pente, settings={"net.kind": "resnet"})
    assert not any(tmp_path.iterdir())

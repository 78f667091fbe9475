"""What Tengen writes for other tools, as those tools read it."""

import json
import subprocess
from pathlib import Path

import numpy as np
import onnx
import onnxruntime
import pytest
import tengen
from conftest import BUILD, ROOT, command, quick_run
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator


def place(point):
    return int(point[1:]) - 1, ord(point[0]) - ord("a")


def assert_exports_faithfully(net, game):
    command("export", net, "net.onnx", "--game", game)
    onnx.checker.check_model("net.onnx", full_check=True)
    wanted = command(net, game, 200, program="float_net")
    planes = np.array([tengen.Game(game, each["moves"]).planes() for each in wanted], np.float32)
    session = onnxruntime.InferenceSession("net.onnx")
    policy, value = session.run(["policy", "value"], {"planes": planes})

    expected = np.zeros_like(policy)
    for board, each in zip(expected, wanted, strict=True):
        most = max(each["logits"].values())
        for point, logit in each["logits"].items():
            board[place(point)] = np.exp(logit - most)
        board /= board.sum()
    values = np.array([each["value"] for each in wanted])
    assert len(values) == 200
    assert values.std() > 0.005, "such a net would show nothing"
    errors = np.abs(policy - expected).max(), np.abs(value - values).max()
    print(f"{Path(net).name} {game}: policy {errors[0]:.1e}, value {errors[1]:.1e}")
    assert max(errors) < 0.001


@pytest.mark.parametrize(
    ("net", "games"),
    [
        ("gomoku", "gomoku gomoku:20 gomoku:22x5"),
        ("renju", "renju renju:9"),
        ("connect6", "connect6"),
        ("caro", "caro"),
        ("connect4", "connect4 connect4:9x7"),
        ("tictactoe", "tictactoe"),
        ("ladder/gomoku", "gomoku gomoku:20 gomoku:7x12"),
        ("ladder/renju", "renju"),
    ],
)
def test_onnx_runtime_agrees_with_a_pattern_net(net, games):
    for game in games.split():
        assert_exports_faithfully(ROOT / f"nets/{net}.safetensors", game)


def test_onnx_runtime_agrees_with_a_resnet():
    run = quick_run("tower", "renju:9", "net.kind=resnet", "net.blocks=2", "net.channels=24")
    for game in ["renju:9", "renju", "renju:12x7"]:
        assert_exports_faithfully(run, game)


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("export alphabeta a.onnx", "is no net"),
        ("export net a.bin", "must end in .onnx"),
        ("export net missing/a.onnx", "its directory must exist"),
        ("export net a.onnx --game mnk:6x5x4", "no net is shipped"),
        ("convert game.txt a.npz", "has no training targets"),
        ("convert torn.games a.npz", "torn.games"),
    ],
)
def test_a_bad_export_is_named_and_writes_nothing(words, reason):
    Path("game.txt").write_text("h8")
    Path("torn.games").write_text("h8")
    done = subprocess.run([BUILD / "tengen", *words.split()], capture_output=True, check=False)
    assert done.returncode == 2
    assert reason in done.stderr.decode()
    assert sorted(path.name for path in Path().iterdir()) == ["game.txt", "torn.games"]


def test_a_run_becomes_arrays_that_follow_its_games():
    run = quick_run("run", "renju:11x9", "selfplay.max_stones=99", "replay.result_weight=0.5")
    Path("run.npz").write_text("earlier")
    [summary] = command("convert", run, "run.npz", "--json")
    assert Path("run.npz.1").read_text() == "earlier"
    command("convert", run, "games.txt")
    data = dict(np.load("run.npz"))
    assert (str(data["rules"]), data["format_version"]) == ("renju:11x9", 1)
    [shown] = command("show", run, "--json")
    assert len(data["value"]) == summary["positions"] == shown["metrics"]["positions"]

    lines = Path("games.txt").read_text().split()
    assert len(lines) == 24
    for number, line in enumerate(lines):
        game = tengen.Game("renju:11x9", line)
        result = game.result
        for row in np.flatnonzero(data["game"] == number)[::-1]:
            game.undo()
            assert (data["planes"][row] == game.planes()).all()
            played = {game.point(*cell) for cell in np.argwhere(data["policy"][row])}
            assert played <= set(game.legal_moves())
            assert data["result"][row] == {game.to_move: 1, "draw": 0}.get(result, -1)
    sums = data["policy"].sum(axis=(1, 2))
    assert np.allclose(sums[sums > 0], 1)
    assert (sums > 0).mean() > 0.5
    assert 0.1 < np.abs(data["value"] - data["result"]).mean() < 1


def test_tensorboard_reads_a_whole_run_that_turned_events_on_late():
    run = quick_run("run", "tictactoe", generations=2)
    assert not list(Path(run).glob("*tfevents*"))
    quick_run(run, "tictactoe", "tensorboard=true", generations=3)
    quick_run(run, "tictactoe", "rating.games=4", "rating.every=5", generations=5)
    metrics = [json.loads(line) for line in Path("run/metrics.jsonl").read_text().splitlines()]
    events = EventAccumulator(run).Reload()
    for tag in ["policy_loss", "games", "elo"]:
        lines = [line for line in metrics if tag in line]
        assert [event.step for event in events.Scalars(tag)] == [x["generation"] for x in lines]
        assert [event.value for event in events.Scalars(tag)] == pytest.approx(
            [x[tag] for x in lines]
        )
    assert len(events.Scalars("games")) == 5

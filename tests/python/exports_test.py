"""What Tengen writes for other tools, as those tools read it."""

import contextlib
import json
import re
import subprocess
import sys
import time
import urllib.error
import urllib.request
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


def index_of(move, game):
    if not game.startswith(("go:", "othello")):
        return place(move)
    return -1 if move == "pass" else place(move)[0] * tengen.Game(game).width + place(move)[1]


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
            board[index_of(point, game)] = np.exp(logit - most)
        board /= board.sum()
    if policy.ndim == 2:
        # The export does not know whether a pass is legal.
        policy[expected[:, -1] == 0, -1] = 0
        policy /= policy.sum(1, keepdims=True)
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


def test_onnx_runtime_agrees_with_a_cells_net():
    for net, game in [
        ("othello", "othello"),
        ("othello", "othello:6"),
        ("go", "go:9"),
        ("go", "go:11x5"),
    ]:
        assert_exports_faithfully(ROOT / f"nets/{net}.safetensors", game)


def test_onnx_runtime_agrees_with_a_resnet():
    assert_exports_faithfully(quick_run("discs", "othello:6", "net.kind=resnet"), "othello:6")
    run = quick_run("tower", "renju:9", "net.kind=resnet", "net.blocks=2", "net.channels=24")
    for game in ["renju:9", "renju", "renju:12x7"]:
        assert_exports_faithfully(run, game)


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("export alphabeta a.onnx", "is not a net"),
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


@pytest.mark.parametrize("load_fast", ["true", "false"])
def test_a_running_tensorboard_follows_a_resume_and_a_generation_that_is_done_again(load_fast):
    run = quick_run("runs/a", "tictactoe", "tensorboard=true", generations=2)
    flags = ["--logdir=runs", "--host=127.0.0.1", "--port=0", "--reload_interval=1"]
    program = [sys.executable, "-m", "tensorboard.main", *flags, f"--load_fast={load_fast}"]
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))

    def assert_comes_to_show_the_metrics(address):
        lines = map(json.loads, Path(run, "metrics.jsonl").read_text().splitlines())
        wanted = [(line["generation"], pytest.approx(line["policy_loss"])) for line in lines]
        shown, deadline = [], time.monotonic() + 60
        while shown != wanted and time.monotonic() < deadline:
            time.sleep(0.2)
            # It knows no such run at first.
            with contextlib.suppress(urllib.error.HTTPError):
                answer = opener.open(f"{address}data/plugin/scalars/scalars?run=a&tag=policy_loss")
                shown = [(step, value) for _, step, value in json.load(answer)]
        assert shown == wanted

    with subprocess.Popen(program, stderr=subprocess.PIPE, text=True) as server:
        try:
            found = (re.search(r"http://127.0.0.1:\d+/", line) for line in server.stderr)
            address = next(filter(None, found))[0]
            assert_comes_to_show_the_metrics(address)
            quick_run(run, "tictactoe", generations=3)
            assert_comes_to_show_the_metrics(address)
            Path(run, "states/000003.safetensors").write_bytes(b"")
            quick_run(run, "tictactoe", "learner.rate=0.001", generations=4)
            assert_comes_to_show_the_metrics(address)
        finally:
            server.terminate()

"""The commands, with a model or a game in Python."""

import io
import json
import shutil
import signal
import subprocess
import sys
from pathlib import Path
from urllib.request import Request, urlopen

import pytest
import tengen
from conftest import ROOT, command, interrupt_soon
from models import Tiny

QUICK = "--set selfplay.games=8 --set search.simulations=4 --set rating.games=0"
CODE = "--game plugin:pente.py --model transformer.py"


def run(line, status=0):
    done = subprocess.run(["tengen", *line.split()], capture_output=True, text=True, check=False)
    assert done.returncode == status, done.stderr
    return done.stdout + done.stderr


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    folder = tmp_path_factory.mktemp("trained")
    for name in ["pente.py", "transformer.py"]:
        shutil.copy(ROOT / "examples" / name, folder)
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        summary = run(f"train {CODE} --out runs/mine --generations 2 {QUICK}")
    assert f"tengen play runs/mine {CODE}" in summary
    return folder


@pytest.fixture
def _in_trained(trained, monkeypatch):
    monkeypatch.chdir(trained)


@pytest.mark.usefixtures("_in_trained")
def test_a_run_plays_only_with_the_code_that_the_flags_name():
    players = "runs/mine,nodes=4 runs/mine/nets/000000.safetensors,nodes=4 model,nodes=4"
    table = run(f"eval {players} {CODE} --games 2 --openings random")
    assert all(player in table for player in players.split())
    assert "--game plugin:PATH" in run("eval runs/mine uct", 2)
    assert "pass --model FILE.py" in run("eval runs/mine uct --game plugin:pente.py", 2)
    assert "Python model 'Transformer'" in run("export runs/mine a.onnx --game plugin:pente.py", 2)
    assert "write pente.py:Pente" in run("check --game plugin:pente.py:Go", 2)
    assert "it has no game" in run("check --game plugin:transformer.py", 2)
    assert "no such Python file" in run("eval model --model missing.py", 2)
    for flags in ["--model transformer.py", "--game plugin:pente.py"]:
        with pytest.raises(AssertionError, match="python -m tengen"):
            command("eval", "uct", *flags.split())


@pytest.mark.usefixtures("_in_trained")
def test_the_page_has_the_run_and_plays_its_checkpoints():
    line = ["tengen", "serve", "--port", "0", "--json", *CODE.split()]
    with subprocess.Popen(line, stdout=subprocess.PIPE) as server:
        try:
            url = json.loads(server.stdout.readline())["url"].rstrip("/")

            def ask(route, body=None):
                data = body and json.dumps(body).encode()
                request = Request(f"{url}/api/{route}", data, {"Content-Type": "application/json"})
                with urlopen(request) as reply:
                    return json.loads(reply.read().splitlines()[-1])

            game = "plugin:pente:7x7"
            assert [each["net"] for each in ask("runs")["runs"]] == ["Transformer"]
            assert len(ask("games?run=mine&generation=2")["games"]) == 8
            assert ask(f"players?game={game}")["players"][0] == "model"
            for seat in [{"player": "model,nodes=4"}, {"player": "net,nodes=4", "run": "mine"}]:
                answer = ask("think", {"game": game, "moves": ["d4"], **seat})
                assert answer["best"][0] in tengen.Game("plugin:pente.py", "d4").legal_moves()
        finally:
            server.send_signal(signal.SIGINT)
    assert server.returncode == 0


@pytest.mark.parametrize(("protocol", "game"), [("gomocup", "gomoku:9"), ("gtp", "othello:6")])
def test_eval_meets_a_script_through_a_protocol(protocol, game):
    Path("bot.py").write_text(f"""#!{sys.executable}
import numpy as np, tengen
size = tengen.Game("{game}").policy_size
net = tengen.Net(lambda planes: (np.zeros((len(planes), size)), np.zeros(len(planes))))
tengen.engine(tengen.Player(net, nodes=200), "{game}", protocol="{protocol}")
""")
    Path("bot.py").chmod(0o755)
    flags = ["--game", game, "--games", 2, "--threads", 1, "--out", "match", "--json"]
    command("eval", f"{protocol}:./bot.py,ms=60000", "random", *flags)
    games = [json.loads(line) for line in Path("match/games.jsonl").read_text().splitlines()]
    assert len(games) == 2
    assert not any("forfeit" in each for each in games)


def test_a_match_does_not_resume_with_a_changed_function():
    code = "def model(planes):\n    return planes[:, 0] * 2, planes[:, 0, 0, 0]\n"
    match = "eval model,nodes=2 random --game tictactoe --model net.py --out match --games"
    Path("net.py").write_text(code)
    run(f"{match} 2")
    run(f"{match} 4")
    Path("net.py").write_text(code.replace("2", "-2"))
    assert "player 1" in run(f"{match} 6", 2)


def test_a_person_plays_a_model_through_pythons_streams(monkeypatch, capsys):
    monkeypatch.setattr(sys, "stdin", io.StringIO("b2\n"))
    tengen.play(tengen.Player(Tiny(), nodes=20), "tictactoe", plain=True, save="game.sgf")
    assert "White plays" in capsys.readouterr().out
    assert len(command("show", "game.sgf", "--json")[0]["moves"]) == 2


def test_ctrl_c_ends_a_server_and_frees_its_model():
    for _ in range(2):
        with interrupt_soon(), pytest.raises(KeyboardInterrupt):
            tengen.serve(Tiny(), "tictactoe", port=0)
    with pytest.raises(ValueError, match="no such player"):
        tengen.Player("model")

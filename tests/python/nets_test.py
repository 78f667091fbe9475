"""Functions and modules as nets."""

import threading

import numpy as np
import onnxruntime
import pytest
import tengen
import torch
from conftest import command, interrupt_soon
from models import Tiny


def uniform(planes, moves=37):
    return np.zeros((len(planes), moves), np.float32), np.zeros(len(planes), np.float32)


def uses(net):
    """Each way in which a net is called."""
    return [
        lambda: tengen.Player(net, nodes=20).choose(tengen.Game("othello:6")),
        lambda: tengen.Player(net, nodes=99, threads=2).analyze(tengen.Game("othello:6")),
        lambda: tengen.self_play(net, game="othello:6", games=4, simulations=4),
        lambda: tengen.rate(tengen.Player(net, nodes=4), "othello:6", "random", 4),
        lambda: tengen.rate("random", "othello:6", tengen.Player(net, nodes=4), 4),
    ]


@pytest.mark.parametrize(
    ("name", "moves"), [("renju", "h8 i9 j8"), ("connect4", "443"), ("othello", "d3"), ("go", "c3")]
)
def test_an_exported_net_gives_the_search_what_the_net_itself_does(name, moves):
    command("export", "net", "net.onnx", "--game", name, "--json")
    session = onnxruntime.InferenceSession("net.onnx")

    def exported(planes):
        policy, value = session.run(["policy", "value"], {"planes": planes})
        with np.errstate(divide="ignore"):
            return np.log(policy), value

    game = tengen.Game(name, moves)
    wrapped, own = (
        player.analyze(game)
        for player in [
            tengen.Player(exported, nodes=100),
            tengen.Player("net", nodes=100, precision="float"),
        ]
    )
    assert wrapped["best"] == own["best"]
    assert wrapped["value"] == pytest.approx(own["value"], abs=1e-3)
    for key in ["prior", "visits"]:
        both = [[each[key] for each in found["candidates"][:3]] for found in (wrapped, own)]
        assert both[0] == pytest.approx(both[1], abs=1e-3)


def test_it_gets_the_games_planes_in_batches_on_the_callers_thread():
    seen, threads = [], set()

    def watch(planes):
        seen.append(planes)
        threads.add(threading.current_thread())
        return uniform(planes)

    game = tengen.Game("othello:6", "c2")
    tengen.Player(watch, nodes=1).choose(game)
    assert seen[0].dtype == np.float32
    assert np.array_equal(seen[0], game.planes()[None])
    tengen.self_play(watch, game="othello:6", games=40, simulations=4, batch=16)
    assert max(map(len, seen)) == 16
    for use in uses(watch):
        use()
    assert threads == {threading.current_thread()}
    assert np.array_equal(seen[0], game.planes()[None])


@pytest.mark.parametrize(
    ("spoil", "error", "reason"),
    [
        (lambda p, v: (p[:, 1:], v), ValueError, r"logits of the shape \(\d+, 36\).* 37\)"),
        (lambda p, v: (v, p), ValueError, "logits of the shape"),
        (lambda p, v: (p, p), ValueError, "values of the shape"),
        (lambda p, v: p, TypeError, r"\(logits, values\), not ndarray"),
        (lambda p, v: (p * np.nan, v), ValueError, "logit that is NaN"),
        (lambda p, v: (p + np.inf, v), ValueError, r"\+inf"),
        (lambda p, v: (p, v * np.nan), ValueError, "value that is NaN"),
        (lambda p, v: (p, v + 2), ValueError, "value 2, but values run from -1 to 1"),
        (lambda p, v: 1 / 0, ZeroDivisionError, "division"),
    ],
)
def test_a_fault_in_the_net_is_a_python_error_that_names_it(spoil, error, reason):
    for use in uses(tengen.Net(lambda planes: spoil(*uniform(planes)))):
        with pytest.raises(error, match=reason):
            use()


def test_a_player_still_works_after_its_net_has_failed():
    calls = []

    def flaky(planes):
        calls.append(1)
        if len(calls) == 10:
            raise KeyboardInterrupt
        return uniform(planes)

    player, game = tengen.Player(flaky, nodes=100), tengen.Game("othello:6", "c2")
    with pytest.raises(KeyboardInterrupt):
        player.choose(game)
    assert player.choose(game) == tengen.Player(uniform, nodes=100).choose(game)


def test_a_net_that_uses_its_own_player_is_refused():
    game = tengen.Game("othello:6", "c2")
    player = tengen.Player(lambda _: player.choose(game), nodes=2)
    with pytest.raises(RuntimeError, match="make another Player"):
        player.choose(game)


@pytest.mark.parametrize(
    "endless",
    [
        lambda: tengen.Player(uniform, ms=1e9).choose(tengen.Game("go:6")),
        lambda: tengen.rate(tengen.Player(uniform, nodes=10**6), "go:6", "random"),
        lambda: tengen.self_play(uniform, game="go:6", games=100_000),
        lambda: tengen.train(game="tictactoe", model=Tiny(), generations=999_999),
    ],
)
def test_ctrl_c_ends_the_call(endless):
    with interrupt_soon(), pytest.raises(KeyboardInterrupt):
        endless()


def test_the_search_follows_the_logits_and_the_values():
    game = tengen.Game("mnk:5x4x4")

    def likes(cell):
        def by_logit(planes):
            logits = np.full((len(planes), 4, 5), -np.inf)
            logits[:, cell // 5, cell % 5] = 0
            return logits, np.zeros((len(planes), 1))

        def by_value(planes):
            lead = planes[:, 0] - planes[:, 1]
            return uniform(planes, 20)[0], 0.9 * lead.reshape(-1, 20)[:, cell]

        return [by_logit, by_value]

    for cell in [1, 17]:
        for net in likes(cell):
            assert game.move_index(tengen.Player(net, nodes=300).choose(game)) == cell


def test_a_module_is_run_for_inference_and_left_as_it_was():
    module = Tiny().double()
    module.norm.eval()
    before = {name: tensor.clone() for name, tensor in module.state_dict().items()}
    modes = set()
    module.register_forward_hook(lambda own, *_: modes.add((own.training, torch.is_grad_enabled())))
    game = tengen.Game("tictactoe", "b2")
    tengen.Player(module, nodes=20, tactics=False).choose(game)
    assert modes == {(False, False)}
    assert (module.training, module.norm.training) == (True, False)
    assert all(torch.equal(before[name], each) for name, each in module.state_dict().items())
    module.eval().norm.train()
    policy, value = tengen.Net(module)(game)
    assert np.array_equal(policy > 0, game.legal_mask())
    assert policy.sum() == pytest.approx(1)
    assert value == pytest.approx(
        module.eval()(torch.tensor(game.planes()[None]).double())[1].item()
    )

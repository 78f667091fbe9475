"""Training PyTorch modules."""

import json
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import tengen
import torch
from conftest import command
from fixtures import pawns
from models import Tiny
from tengen._trainer import Trainer

QUICK = {"selfplay.games": 16, "search.simulations": 8, "learner.batch": 16, "rating.games": 0}


def train(model, generations, settings=None, **more):
    more = {"game": "tictactoe", "out": "run", "settings": QUICK | (settings or {})} | more
    return tengen.train(model=model, generations=generations, **more)


def seeded(seed=1, **sizes):
    torch.manual_seed(seed)
    return Tiny(**sizes)


def are_equal(one, other):
    return all(torch.equal(each, other.state_dict()[key]) for key, each in one.state_dict().items())


def stored_metrics():
    return [json.loads(line) for line in Path("run/metrics.jsonl").read_text().splitlines()]


def test_a_module_learns_in_place_and_is_rated():
    model = seeded()

    def losses():
        return tengen.rate(tengen.Player(model, nodes=1), "tictactoe", "random", 200)["losses"]

    before = losses()
    settings = {"selfplay.games": 64, "search.simulations": 32, "search.tactics": False}
    settings |= {"learner.batch": 64, "learner.reuse": 16, "rating.games": 20, "rating.every": 12}
    last = train(model, 12, settings)
    assert last["rating_wins"] + last["rating_draws"] + last["rating_losses"] == 20
    assert losses() < before / 2
    loaded = seeded(2)
    tengen.Net(loaded, weights="run")
    assert are_equal(model, loaded)
    assert (loaded.large, loaded.mask[1]) == (2**62 + 1, float("-inf"))
    [shown] = command("show", "run", "--chart", "run.svg", "--json")
    assert (shown["kind"], shown["model"], shown["generation"]) == ("user", "Tiny", 12)
    assert shown["parameters"] == sum(each.numel() for each in model.parameters())


@pytest.mark.parametrize("is_own", [False, True])
def test_a_resumed_run_is_the_unbroken_one(is_own):
    def run(out, generations, seed):
        model, more = seeded(seed), {}
        if is_own:
            optimizer = torch.optim.Adam(model.parameters(), 0.01, amsgrad=True)
            scheduler = torch.optim.lr_scheduler.MultiStepLR(optimizer, [5, 30], 0.5)
            more = {"optimizer": optimizer, "scheduler": scheduler}
        # Without batches, timing has no effect on the rounding.
        train(model, generations, {"selfplay.batch": 1}, out=out, **more)
        return model

    run("broken", 2, seed=1)
    assert are_equal(run("broken", 4, seed=2), run("whole", 4, seed=1))
    assert are_equal(run("broken", 4, seed=3), run("whole", 4, seed=4))
    assert not are_equal(run("whole", 4, seed=1), run("short", 2, seed=1))


def test_a_stored_run_opens_whole_and_resumes():
    shutil.copytree(Path(pawns.__file__).with_name("version-4-model"), "run")
    _, value = tengen.Net(pawns.Model(), weights="run")(tengen.Game(pawns.Pawns, "a1a2"))
    assert value == pytest.approx(-0.14879, abs=1e-4)
    last = tengen.train(game=pawns.Pawns, model=pawns.Model(), out="run", generations=3)
    assert (last["generation"], last["games"]) == (3, 12)
    flags = ["--game", f"plugin:{pawns.__file__}"]
    subprocess.run(["tengen", "convert", "run", "games.txt", *flags], check=True)
    games = Path("games.txt").read_text().splitlines()
    assert (len(games), games[1]) == (12, "b1b2 c4c3 pass c3c2 a1a2 c2c1")


def test_a_run_that_is_killed_three_times_loses_no_saved_generation():
    code = f"""
import tengen, models
tengen.train(game="tictactoe", model=models.Tiny(), out="run", generations=999_999,
             settings={QUICK}, callback=lambda metrics: print(metrics["generation"], flush=True))
"""
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).parent)}
    reported = 0
    for _ in range(3):
        with subprocess.Popen([sys.executable, "-c", code], stdout=-1, env=environment) as child:
            generations = [int(child.stdout.readline()) for _ in range(3)]
            child.send_signal(signal.SIGKILL)
            generations += map(int, child.stdout)
        # A generation may have been saved, but not yet reported.
        assert generations[0] - reported in (1, 2)
        reported = generations[-1]
    train(seeded(), reported + 2)
    assert [line["generation"] for line in stored_metrics()] == list(range(1, reported + 3))


def test_a_loss_of_ones_own_gets_the_batch_and_names_its_terms():
    batches = []

    def loss(outputs, batch):
        batches.append(batch)
        return {"value": outputs[1].square().mean(), "two": outputs[0].sum() * 0 + 2}

    last = train(seeded(), 1, loss=loss)
    assert last["two_loss"] == 2
    assert last["policy_loss"] > 0
    for batch in batches:
        assert torch.equal(batch["legal"], batch["planes"][:, :2].sum(1).flatten(1) == 0)
        assert not batch["policy"][~batch["legal"]].any()
        assert set(batch["policy"].sum(1).round(decimals=4).tolist()) <= {0, 1}
    assert "total_loss" in train(seeded(), 2, loss=lambda outputs, _: outputs[1].mean())


def test_the_rate_is_that_of_the_schedule_that_is_given_at_the_runs_step():
    class Counting(torch.optim.SGD):
        def step(self):
            self.param_groups[0]["count"] = self.param_groups[0].get("count", 0) + 1
            super().step()

    def fresh(rate):
        model = seeded()
        optimizer = Counting(model.parameters(), rate, momentum=0.5)
        scheduler = torch.optim.lr_scheduler.ExponentialLR(optimizer, 0.99)
        return {"model": model, "optimizer": optimizer, "scheduler": scheduler}

    first, counts = fresh(0.1), [0]
    for rate, parts in [(0.1, first), (0.1, first), (0.1, fresh(0.1)), (0.01, fresh(0.01))]:
        train(generations=len(counts), **parts)
        [group] = parts["optimizer"].param_groups
        assert group["count"] > counts[-1] + 5
        assert group["lr"] == pytest.approx(rate * 0.99 ** group["count"])
        counts.append(group["count"])


def test_a_frozen_part_stays_so_until_it_is_thawed():
    model = seeded()
    model.norm.requires_grad_(False).eval()
    train(model, 1)
    assert are_equal(model.norm, seeded().norm)
    assert (model.training, model.norm.training) == (True, False)
    # Compiling changes the names of the weights.
    thawed = seeded()
    train(torch.compile(thawed, backend="eager"), 2)
    assert not torch.equal(thawed.norm.weight, model.norm.weight)
    tengen.Net(model, weights="run")
    assert are_equal(model, thawed)


def test_the_average_of_a_module_in_16_bits_still_moves():
    model = seeded().bfloat16()
    trainer = Trainer(model)
    trainer.begin(tengen.Game("tictactoe")._core)
    model.norm.weight.data.fill_(2)
    for _ in range(500):
        trainer._update_average(0.001)
    trainer.note_saved()
    trainer.finish()
    assert model.norm.weight[0].item() == pytest.approx(2 - 0.999**500, abs=0.01)


def test_after_a_failure_the_module_has_the_last_saved_weights():
    def stop(metrics):
        if metrics["generation"] == 2:
            for each in model.parameters():
                each.data *= np.inf

    model, saved = seeded(), seeded(2)
    with pytest.raises(RuntimeError, match=r"diverged.*generation 2 is kept"):
        train(model, 5, callback=stop)
    tengen.Net(saved, weights="run/nets/000002.safetensors")
    assert are_equal(model, saved)
    assert train(model, 9, callback=lambda metrics: metrics["generation"] < 4)["generation"] == 4


def test_what_does_not_suit_a_run_is_refused_and_changes_nothing():
    with pytest.raises(ValueError, match=r"logits of the shape \(2, 9\)"):
        train(seeded(), 1, game=Passing)
    assert not Path("run").exists()
    # A run that has learnt nothing takes another model.
    train(seeded(width=8), 0)
    train(seeded(), 1)
    files = {path: path.read_bytes() for path in Path("run").rglob("*") if path.is_file()}
    narrow, model = seeded(width=8), seeded()
    for mistake, reason in [
        (lambda: train(narrow, 2), r"first.weight is \(64, 36\) in the checkpoint, and \(8, 36\)"),
        (lambda: tengen.Net(narrow, weights="run"), "run: the weights are for another module"),
        (lambda: train(model, 2, optimizer=torch.optim.SGD(model.parameters())), "not SGD"),
        (lambda: train(model, 2, optimizer=torch.optim.SGD(narrow.parameters())), "none of the"),
        (lambda: train(None, 2), "give its model"),
        (lambda: train(model, 2, init="run"), "--init is for Tengen's own nets"),
        (lambda: train(None, 2, out="other", init="run"), "the Python model 'Tiny'"),
        (lambda: tengen.Player("run").choose(tengen.Game("tictactoe")), r"Net\(module, weights="),
    ]:
        with pytest.raises(ValueError, match=reason):
            mistake()
    assert are_equal(narrow, seeded(width=8))
    assert files == {path: path.read_bytes() for path in Path("run").rglob("*") if path.is_file()}


class Passing(tengen.Rules):
    width = height = 3
    has_pass = True

    def play(self, state, move):
        state.winner = tengen.DRAW

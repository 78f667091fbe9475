"""The self-contained engines, in folders and environments that have nothing else of ours."""

import os
import re
import shutil
import subprocess
import zipfile
from pathlib import Path

import pytest
from conftest import BUILD, ROOT, command, quick_run

SYSTEMS = ["linux", "windows", "arm64"]
# From the top left, as the protocol counts.
OPENINGS = ["7,7 8,6 9,6", "2,2 3,4 5,3", "7,7 7,6 9,5 8,6 6,8"]


@pytest.fixture(scope="session")
def wine(tmp_path_factory):
    variables = {"WINEPREFIX": str(tmp_path_factory.mktemp("wine")), "WINEDEBUG": "-all"}
    variables |= {"PATH": os.defpath, "LANG": "C.UTF-8", "WINEDLLOVERRIDES": "mscoree,mshtml="}
    subprocess.run(["wineboot", "--init"], env=variables, check=True, capture_output=True)
    yield variables
    subprocess.run(["wineserver", "--kill"], env=variables, check=False)


@pytest.fixture(scope="session")
def fresh_net(tmp_path_factory):
    run = quick_run(tmp_path_factory.mktemp("run"), "gomoku")
    return run / "latest.safetensors"


@pytest.fixture(scope="session")
def tower(tmp_path_factory):
    shape = ["net.kind=resnet", "net.blocks=1", "net.channels=16"]
    return quick_run(tmp_path_factory.mktemp("tower"), "gomoku", *shape)


@pytest.fixture
def engine(wine):
    """Builds one into a folder with an awkward name, and gives its file and a way to run it."""

    def build(system):
        built = subprocess.check_output([ROOT / "scripts/build-engine", system, f"五子棋 {system}"])
        file = Path(os.fsdecode(built.strip())).absolute()
        runner = {"linux": [], "windows": ["wine"], "arm64": [shutil.which("qemu-aarch64")]}[system]
        return file, [*runner, file], wine if system == "windows" else {}

    return build


def replies(program, variables, rules=(0,), nodes=300):
    """Its answers to each opening, and to three stones in the corners after that."""
    lines = ["START 15", f"INFO max_node {nodes}", "INFO timeout_turn 600000"]
    for rule in rules:
        lines.append(f"INFO rule {rule}")
        for opening in OPENINGS:
            stones = [f"{point},{2 - index % 2}" for index, point in enumerate(opening.split())]
            lines += ["RESTART", "BOARD", *stones, "DONE", "TURN 14,14", "TURN 0,14", "TURN 14,0"]
    text = "".join(line + "\r\n" for line in lines)
    done = subprocess.run(
        program, input=text, env=variables, capture_output=True, text=True, check=False
    )
    return [line for line in done.stdout.splitlines() if line != "OK"]


@pytest.mark.parametrize("system", SYSTEMS)
def test_it_chooses_the_moves_of_the_usual_build(engine, system):
    _, program, variables = engine(system)
    rules = (0, 1, 4, 8)
    expected = replies([BUILD / "pbrain-tengen"], {}, rules)
    assert sum(bool(re.fullmatch(r"\d+,\d+", line)) for line in expected) >= 40
    assert replies(program, variables, rules) == expected


@pytest.mark.parametrize("system", SYSTEMS)
def test_it_runs_a_resnet(engine, system, tower):
    _, program, variables = engine(system)
    # Its floats round differently from one processor to the next, so a search could part ways.
    expected = replies([BUILD / "pbrain-tengen", tower], {}, nodes=1)
    assert len(expected) == 12
    assert replies([*program, tower], variables, nodes=1) == expected


@pytest.mark.parametrize("system", SYSTEMS)
def test_it_plays_a_net_that_is_named_or_lies_beside_it(engine, system, fresh_net):
    file, program, variables = engine(system)
    expected = replies([BUILD / "tengen", "engine", fresh_net], {})
    assert expected != replies(program, variables)
    named = shutil.copy(fresh_net, "私の net.safetensors")
    assert replies([*program, named], variables) == expected
    assert replies([*program, fresh_net.parent], variables) == expected

    beside = Path(shutil.copy(fresh_net, file.parent / "gomoku.safetensors"))
    assert replies(program, variables) == expected
    beside.write_bytes(fresh_net.read_bytes()[:999])
    assert re.match("ERROR .*gomoku.safetensors", replies(program, variables)[0])
    assert "ERROR" not in replies(program, variables, rules=[4])[0]
    shutil.copy(fresh_net, file.parent / "renju.safetensors")
    assert re.match("ERROR .*renju.safetensors", replies(program, variables, rules=[4])[0])


def test_the_windows_one_is_fit_for_gomocup(engine, wine):
    file, _, _ = engine("windows")
    headers = subprocess.check_output(["x86_64-w64-mingw32-objdump", "-p", file], text=True)
    libraries = set(re.findall(r"dll name: (\S+)", headers.lower()))
    assert {"kernel32.dll"} <= libraries <= {"kernel32.dll", "msvcrt.dll", "shell32.dll"}
    with zipfile.ZipFile("entry.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.write(file, file.name)
    assert Path("entry.zip").stat().st_size < 8_000_000

    script = file.with_name("start")
    settings = " ".join(f"'{key}={value}'" for key, value in wine.items())
    script.write_text(f"#!/bin/sh\nexec env {settings} wine {file.name}\n")
    script.chmod(0o755)
    [match] = command("eval", f"gomocup:{script},nodes=200", "greedy", "--games", 20, "--json")
    assert (match["pairings"][0]["games"], match["forfeits"]) == (20, [])

"""The installed package as a newcomer meets it."""

import json
import re
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path
from xml.etree import ElementTree

import tengen
from conftest import ROOT


def shell(line, **options):
    return subprocess.run(
        line, shell=True, check=True, stdout=subprocess.PIPE, text=True, **options
    )


def test_the_tutorial_runs_as_written_but_shorter():
    text = (ROOT / "docs" / "tutorial.md").read_text()
    assert text.count("MINUTES, GAMES = 3, 100") == text.count("    minutes=MINUTES,\n") == 1
    text = text.replace("3, 100", "3, 4").replace("minutes=MINUTES,", "generations=2,")
    printed = ""
    for language, code in re.findall(r"```(python|sh)\n(.*?)```", text, re.DOTALL):
        if language == "python":
            Path(code.split()[1]).write_text(code)
            continue
        for line in code.splitlines():
            # The server is in commands_test.py.
            if not line.startswith("tengen serve"):
                printed += shell(line, input="a1b1\n").stdout
    assert "No mistake was found" in printed
    assert re.search(r"\+\d -\d, .* Elo", printed)
    assert "Tower" in printed
    assert re.search(r"White plays [a-f]\d[a-f]\d", printed)
    assert ElementTree.parse("clobber.svg").getroot().tag.endswith("svg")


def test_both_commands_are_the_program_and_have_the_packages_version():
    assert tengen.__version__ == version("tengen")
    for command in ["tengen", "python -m tengen"]:
        assert shell(f"{command} --version").stdout.startswith(f"tengen {tengen.__version__} ")
        assert subprocess.run(f"{command} trian", shell=True, check=False).returncode == 2


def test_no_library_comes_from_a_cache():
    package = Path(tengen.__file__).parent
    for file in [*package.glob("_core*.so"), package / "bin" / "tengen"]:
        libraries = shell(f"ldd '{file}'").stdout
        assert "libfmt" in libraries
        assert not re.search(r"/\.cache/|not found", libraries)


def test_pytorch_is_needed_only_for_a_module():
    code = """
import sys
sys.modules["torch"] = None
import numpy as np, tengen
from pente import Pente
net = tengen.Net(lambda planes: (np.zeros((len(planes), 25)), np.zeros(len(planes))))
tengen.rate(tengen.Player(net, nodes=4), Pente(5), "random", 2)
print(tengen.train(game=Pente(5), generations=1, settings={"selfplay.games": 4})["games"])
"""
    options = {"env": {"PYTHONPATH": str(ROOT / "examples"), "PYTHONDONTWRITEBYTECODE": "1"}}
    done = subprocess.run([sys.executable, "-c", code], check=True, capture_output=True, **options)
    assert json.loads(done.stdout) == 4

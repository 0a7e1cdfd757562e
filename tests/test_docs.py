import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
OFFLINE = "import sys; sys.modules.update(dict.fromkeys(['torch', 'aiohttp', 'sqlalchemy', 'telegram', 'bot']))\n"


def test_the_engine_examples_run_without_the_bot_or_a_network():
    first, second = re.findall(r"```python\n(.*?)```", (ROOT / "docs/engine.md").read_text(), re.DOTALL)
    result = subprocess.run([sys.executable, "-c", OFFLINE + first + second], cwd=ROOT, capture_output=True, text=True)
    lines = result.stdout.splitlines()
    assert len([line for line in first.splitlines() if line]) == 10
    assert len(lines) == 6, result.stderr
    assert all(line.endswith("A comedy, as you asked") for line in lines[:3])
    assert all(line >= "20:00" and "leave by" in line for line in lines[3:])


@pytest.mark.usefixtures("encoder")
def test_the_readme_shows_what_the_bot_really_says(monkeypatch):
    conversation = re.findall(r"```text\n(.*?)```", (ROOT / "README.md").read_text(), re.DOTALL)[0]
    typed = re.findall(r"(?m)^you  (.*\n)", conversation)
    shown = re.findall(r"(?m)^(?:bot| {3})  (.*?)(?: …)?$", conversation)
    assert len(typed) >= 3
    assert len(typed) + len(shown) == len(conversation.splitlines())
    monkeypatch.setenv("MATINEE_NOW", "2027-01-08T17:00Z")
    chat = [sys.executable, "-c", "from bot.cli.main import main; main()", "chat"]
    said = subprocess.run(chat, input="".join(typed), capture_output=True, text=True, check=True).stdout
    unread = iter(said.splitlines())
    for start in shown:
        assert any(line.startswith(start) for line in unread), f"{start!r} is missing or out of order in:\n{said}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_between_pages_leads_somewhere(page):
    for target, heading in re.findall(r"\]\((?!https?:)([^)#]+)#?([^)]*)\)", page.read_text()):
        assert (page.parent / target).exists(), target
        assert not heading or re.search(
            rf"(?im)^#+ {heading.replace('-', '.')}$", (page.parent / target).read_text().replace("'", "")
        )

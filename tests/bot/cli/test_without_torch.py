import subprocess
import sys

MAIN = "import sys; from bot.cli.main import main; sys.modules['torch'] = None; main()"


def matinee(*arguments):
    return subprocess.run([sys.executable, "-c", MAIN, *arguments], capture_output=True, text=True)


def test_a_command_that_trains_says_how_to_install_torch(tmp_path):
    rows = (f"{user},{item},{1 + (user + item) % 5}" for user in range(9) for item in range(9))
    (tmp_path / "ratings.csv").write_text("\n".join(["user,item,rating", *rows]))

    done = matinee("train", "--ratings", "ratings.csv", "--out", "model")

    assert done.returncode and "scripts/install train" in done.stderr.splitlines()[-1]
    assert "Traceback" not in done.stderr


def test_doctor_says_that_retraining_is_off():
    assert [line.split()[0] for line in matinee("doctor").stdout.splitlines() if "Retraining" in line] == ["off"]

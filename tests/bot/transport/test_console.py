"""`matinee chat` as a process, from a pipe and from a terminal."""

import os
import pty
import signal
import subprocess
import sys
import termios
from contextlib import ExitStack

import pytest

CHAT = [sys.executable, "-c", "from bot.cli.main import main; main()", "chat"]


@pytest.fixture(autouse=True)
def without_the_encoder(monkeypatch):
    monkeypatch.setenv("MATINEE_ENCODER", "0")


def test_a_pipe_is_answered_line_by_line_whatever_its_bytes():
    typed = b"\xef\xbb\xbf/rate Arrival (2016) 4\r\n\xff\0\n#99\n!quit\n/rate Arrival (2016) 1\n"

    chat = subprocess.run(CHAT, input=typed, capture_output=True, timeout=120, check=True)

    assert (b"4 of 5" in chat.stdout, b"Press #1 to" in chat.stdout, b", 1 of 5" in chat.stdout) == (True, True, False)
    assert chat.stderr == b""


def test_a_terminal_has_editing_keys_and_gets_its_echo_back_after_ctrl_c():
    ours, theirs = pty.openpty()

    def wait_for(words):
        shown = b""
        while words not in shown:
            shown += os.read(ours, 1)

    def heed_ctrl_c():
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # A background job, and so its children, would ignore it.

    with ExitStack() as stack:
        chat = stack.enter_context(
            subprocess.Popen(CHAT, stdin=theirs, stdout=theirs, stderr=theirs, preexec_fn=heed_ctrl_c)
        )
        stack.callback(chat.kill)  # Or a failure would wait for it for ever.
        os.close(theirs)
        wait_for(b"> ")
        os.write(ours, b"!grop\x02u\n")  # Ctrl-B steps back.
        wait_for(b"\n(")
        assert os.read(ours, 3) == b"You"
        wait_for(b"> ")
        chat.send_signal(signal.SIGINT)
        assert chat.wait(60) == 130

    assert termios.tcgetattr(ours)[3] & termios.ECHO
    os.close(ours)

"""A scripted opponent: `mock_engine.py PROTOCOL HABIT LOG`. It logs its process ids and what it is sent."""

import os
import subprocess
import sys
import time

protocol, habit, log_path = sys.argv[1:4]
moves = sys.argv[4:]
# As in `refuse:komi,play black A1`. A command that is refused by its name alone is unknown.
refused = tuple(habit[7:].split(",")) if habit.startswith("refuse:") else ()
# As in `analyst:lz`. Then the arguments are its lines of analysis; `crash`, `hang` and `end` are acted on.
dialect = habit.removeprefix("analyst:") if habit.startswith("analyst:") else None


def log(text):
    with open(log_path, "a") as file:
        print(text, file=file)


def say(text):
    print(text, end="\r\n", flush=True)


def choose():
    if habit == "crash":
        sys.exit("out of \x1b[31mideas")
    if habit == "hang":
        log(f"pid {subprocess.Popen([sys.executable, '-S', '-c', 'import time; time.sleep(600)']).pid}")
        log("hanging")
        time.sleep(600)
    while habit == "flood":
        say("MESSAGE thinking")
    return moves.pop(0) if len(moves) > 1 else moves[0]


def knows(command):
    return (
        command.startswith(f"{dialect}-") if command.startswith(("kata-", "lz-")) else command not in refused
    )


def analyse():
    """Returns whether the answer is still open."""
    say("=")
    for text in moves:
        if text == "crash":
            sys.exit("out of memory")
        if text == "hang":
            time.sleep(600)
        say("" if text == "end" else text)
    return moves[-1:] != ["end"]


log(f"pid {os.getpid()}")
say("MESSAGE a banner")
deaf = analysing = False
for line in sys.stdin:
    log(line.strip())
    command = line.split()[0]
    if analysing:
        say("")
        analysing = False
    if command in ("quit", "END"):
        break
    if deaf:
        deaf = False
    elif protocol == "gtp":
        if line.strip().startswith(refused) or (dialect and line.strip() == "kgs-rules tromp-taylor"):
            say("? no\r\n")
        elif command == "known_command":
            say(f"= {str(knows(line.split()[1])).lower()}\r\n")
        elif command == "name":
            say("= [b]Mock\x1b[31m\r\n")
        elif command.endswith("analyze"):
            analysing = analyse()
        else:
            say(f"= {choose() if 'genmove' in command else ''}\r\n")
    elif command == "ABOUT":
        say('name="mock"')
    elif command == "START":
        say("OK")
    elif command in ("BEGIN", "TURN", "DONE"):
        say(f"DEBUG hmm\r\n\r\n{choose()}")
        deaf = habit == "deaf"  # to the next line

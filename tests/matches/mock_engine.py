"""A scripted opponent: `mock_engine.py PROTOCOL HABIT LOG`. It logs its process ids and what it is sent."""

import os
import subprocess
import sys
import time

protocol, habit, log_path = sys.argv[1:4]
moves = sys.argv[4:]
# As in `refuse:komi,play black A1`. A command that is refused by its name alone is unknown.
refused = tuple(habit[7:].split(",")) if habit.startswith("refuse:") else ()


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


log(f"pid {os.getpid()}")
say("MESSAGE a banner")
deaf = False
for line in sys.stdin:
    log(line.strip())
    command = line.split()[0]
    if command in ("quit", "END"):
        break
    if deaf:
        deaf = False
    elif protocol == "gtp":
        if line.strip().startswith(refused):
            say("? no\r\n")
        elif command == "known_command":
            say(f"= {str(line.split()[1] not in refused).lower()}\r\n")
        else:
            say(f"= {choose() if 'genmove' in command else ''}\r\n")
    elif command == "ABOUT":
        say('name="mock"')
    elif command == "START":
        say("OK")
    elif command in ("BEGIN", "TURN", "DONE"):
        say(f"DEBUG hmm\r\n\r\n{choose()}")
        deaf = habit == "deaf"  # to the next line

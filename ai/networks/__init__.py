"""Policy and value networks: their files, and running them."""

import os

# onnxruntime reads this as it loads. Otherwise it stores a device id, and reports to its makers.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

# The network and the rules, and nothing else that we know of a game.
ALPHAZERO = {
    "lambda": 0.0,
    "trust": 0.0,
    "solver": False,
    "rave": False,
    "whim": 0.0,
    "c": 0.8,
    "caution": 0.1,
}

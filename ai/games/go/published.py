"""The KataGo networks that `mctsplay networks add` knows by name."""

from .. import Published

G170 = "https://katagoarchive.org/g170/neuralnets/"
KATA1 = "https://media.katagotraining.org/uploaded/networks/models/kata1/"

PUBLISHED = (
    Published(
        "b6c96",
        G170 + "g170-b6c96-s175395328-d26788732.bin.gz",
        3_827_339,
        (
            "f57fddf4672364d385d6ab177364ab819810d1123e229cb2649c4f337a2160b1",  # the archive's file
            "f5d32604e3675c480c7c8f6aa579a1ea857135628a0afccc8fa56330fbacd38d",  # that in KataGo's source
        ),
    ),
    Published(
        "b10c128",
        G170 + "g170e-b10c128-s1141046784-d204142634.bin.gz",
        11_138_361,
        ("1a8e05a4ea3fca20dab79410cbb566c760767fcdd2fa0b701cfe259a84cc8b04",),
    ),
    Published(
        "b18c384nbt",
        KATA1 + "kata1-b18c384nbt-s9996604416-d4316597426.bin.gz",
        97_898_094,
        ("9d7a6afed8ff5b74894727e156f04f0cd36060a24824892008fbb6e0cba51f1d",),
    ),
    Published(
        "b28c512nbt",
        KATA1 + "kata1-b28c512nbt-s8209287936-d4596492266.bin.gz",
        271_379_670,
        ("98cc831c49753972f5afb8e2132d6bcfcecaddaf479f1021c46ab722322e77da",),
    ),
)

"""The tests that are too slow for every run, cut into shares of about a minute each.

JITGATE_TEST_SHARE=N adds share N, modulo their count, to a run; JITGATE_TEST_ALL=1 adds them all.
A share is one heavy job and some of the light ones. Run as a script, this says what is chosen.
"""

import os
import unittest
import zlib

HEAVY = (
    "gradle-tests",
    "gradle-jmh",
    "kotlin",
    "scala",
    "corpus-parallel",
    "corpus-serial",
    "corpus-z",
    "corpus-g1",
    "corpus-jdk8",
    "corpus-jdk11",
    "corpus-jdk17",
    "corpus-jdk21",
    "corpus-jdk25",
    "install",
    "tutorial",
    "maven-plugin",
    "gradle-plugin",
)
COUNT = len(HEAVY)
BUILDS = ("build-threads", "build-capstone5")

if os.environ.get("JITGATE_TEST_ALL"):
    CHOSEN = list(range(COUNT))
elif os.environ.get("JITGATE_TEST_SHARE"):
    CHOSEN = [int(os.environ["JITGATE_TEST_SHARE"]) % COUNT]
else:
    CHOSEN = []


def share_of(job):
    """A light job goes by its name, so that adding one moves no other."""
    return HEAVY.index(job) if job in HEAVY else zlib.crc32(job.encode()) % COUNT


def takes(job):
    return share_of(job) in CHOSEN


def only_with(job):
    return unittest.skipUnless(takes(job), f"runs with JITGATE_TEST_SHARE={share_of(job)}")


def has_build(name):
    """A run with a share makes one of the further builds. Any other run makes them all."""
    return not CHOSEN or any(BUILDS[share % len(BUILDS)] == name for share in CHOSEN)


def with_build(name):
    return unittest.skipUnless(has_build(name), f"this share does not make {name}")


def slow(test):
    return only_with(test.__qualname__)(test)


if __name__ == "__main__":
    for share in CHOSEN:
        print(f"With the slow tests of JITGATE_TEST_SHARE={share}: {HEAVY[share]} and others")
    print("With", *filter(has_build, BUILDS))

"""The sources include only what docs/architecture.md puts in their own layer or below."""

import re
import unittest

from support import ROOT


def documented_layers():
    """Each layer's path prefixes, from the lowest up."""
    section = (ROOT / "docs/architecture.md").read_text().split("## Layers")[1].split("\n## ")[0]
    layers = []
    for top, chain in re.findall(r"(?m)^\| `(\w+/)` \| (.*) \|$", section):
        layers += [[top + name for name in re.findall("`(.*?)`", one)] for one in chain.split("→")]
    return layers


class Layers(unittest.TestCase):
    layers = documented_layers()

    def level_of(self, path):
        fits = [
            (len(prefix), level)
            for level, prefixes in enumerate(self.layers)
            for prefix in prefixes
            if path.startswith(prefix)
        ]
        self.assertTrue(fits, f"{path} is in no layer")
        return max(fits)[1]

    def test_no_include_points_upwards(self):
        includes = [
            (str(source.relative_to(ROOT)), header)
            for top in ("normalizer", "difftool")
            for source in (ROOT / top).rglob("*.[ch]")
            for header in re.findall(r'#include "(\w+/.*)"', source.read_text())
        ]
        self.assertGreater(len(includes), 100)
        upwards = [pair for pair in includes if self.level_of(pair[0]) < self.level_of(pair[1])]
        self.assertEqual(upwards, [])

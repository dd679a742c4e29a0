"""The sources include only what docs/architecture.md puts below them, and form no cycle."""

import graphlib
import re
import subprocess
import unittest

from support import JITGATE, ROOT, program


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

    def test_no_files_call_each_other_in_a_circle(self):
        """By the symbols of the object files beside the program, so tables of hooks count too."""
        objects = [
            path
            for target in ("normalizer", "difftool", "jitgate")
            for path in (JITGATE.parent / "CMakeFiles" / f"{target}.dir").rglob("*.o")
            if (ROOT / str(path).split(".dir/")[-1].removesuffix(".o")).exists()
        ]
        self.assertGreater(len(objects), 100)
        listing = subprocess.check_output([program("nm"), "-A", "-P", "-g", *objects], text=True)
        symbols = re.findall(r"(?m)^.*\.dir/(.*)\.o: (\S+) (\w)", listing)
        homes = {name: file for file, name, kind in symbols if kind in "TDRBS"}
        order = graphlib.TopologicalSorter()
        for file, name, kind in symbols:
            if kind == "U" and name in homes:
                order.add(file, homes[name])
        order.prepare()  # raises a CycleError that names the files

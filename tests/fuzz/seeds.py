"""Cuts the fuzzers' first inputs from the fixtures: seeds.py FOLDER"""

import gzip
import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

TESTS = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(TESTS / "e2e"))

from dialects import DIALECTS, ROW, rewrite  # noqa: E402
from test_inputs import SAVED, as_region  # noqa: E402

LARGEST = 12_000


def shortened(text, head, tail):
    """Short inputs run faster, and a mutation is likelier to land on what matters."""
    lines = [line for line in text.splitlines(True) if line.strip()]
    return "".join(lines[:head] + lines[head:][-tail:])


def logs():
    for path in sorted((TESTS / "fixtures").rglob("*.gz")):
        text = gzip.decompress(path.read_bytes()).decode("latin-1")
        if "Compiled method" in text or "Decoding compiled" in text:
            yield text
            if ROW.search(text) and "amd64" in text:
                yield from (rewrite(text, dialect) for dialect in DIALECTS)


def main(folder):
    seeds = defaultdict(list)
    for log in logs():
        bodies = [re.sub(" +", " ", body) for body in re.split("(?=Compiled method)", log)[1:]]
        small = [body for body in bodies if len(body) < LARGEST / 2]
        seeds["dump"] += map("".join, zip(small, small[1:]))
        seeds["instructions"] += (
            "\n".join(re.findall(r"0x\w+: ([a-z][^:;\n]*)", b)) for b in small
        )
        tasks = re.findall(r"(?s)<task compile_id.*?</task>", log)
        seeds["compile-log"] += (re.sub(r"compile_id='\d+'", "compile_id='1'", t) for t in tasks)
    text = next(s for s in seeds["dump"] if "# parm0" in s and re.search(r" ret\b", s))
    seeds["dump"] += [save(text).decode("latin-1") for save in SAVED.values()] + [as_region(text)]
    lean = [re.sub(r"(?m)^ (?!main|const)[a-z ]+\[0x.*\n", "", s) for s in seeds["dump"]]
    seeds["dump"] += [shortened(seed, 22, 5) for seed in lean]
    labelled = re.sub(r"0x\w{14}(\w[08])\b", r"L00\1", text)
    seeds["dump"] += [labelled, shortened(labelled, 30, 5), shortened(as_region(text), 20, 8)]
    seeds["instructions"].append((TESTS / "fixtures" / "avx512.s").read_text())
    words = subprocess.run(["git", "ls-files", "*.jit"], cwd=TESTS.parent, capture_output=True)
    for path in words.stdout.decode().splitlines()[::4]:
        snapshot = re.sub(r"(?m) +# .*", "", (TESTS.parent / path).read_text())
        method = snapshot[snapshot.find("\nmethod ") : snapshot.rfind("\nend\n")]
        twin = re.sub(r"(?m)^method ", "method ~", method.replace("c5", "c4", 1))
        seeds["snapshot"].append(snapshot.replace("\nend\n", twin + "\nend\n"))
    seeds["snapshot"] += [
        shortened(re.sub(r"(?m)^ +(line|array-).*", "", s), 40, 12) for s in seeds["snapshot"]
    ]
    class_file = gzip.decompress((TESTS / "fixtures" / "Kernels.class.gz").read_bytes())
    seeds["class-file"].append(class_file.decode("latin-1"))
    for target, inputs in seeds.items():
        (folder / target).mkdir(parents=True, exist_ok=True)
        for index, seed in enumerate(seed for seed in inputs if 0 < len(seed) <= LARGEST):
            (folder / target / f"seed-{index}").write_bytes(seed.encode("latin-1", "replace"))


main(Path(sys.argv[1]))

"""Rewrites a log of jitgate's plugin as other disassemblers would have printed it.

The text is theirs: objdump and llvm-mc are run on the bytes.
"""

import re
import subprocess
import tempfile

from support import program

ROW = re.compile(r"^( *0x([0-9a-f]{16}): *)bytes:([0-9a-f]+)(?: = [^;\n]*)?", re.M)
BRANCH = re.compile(r"^((?:j\w+|call\w*) +)0x([0-9a-f]+)$")
DIALECTS = ("binutils-att", "binutils-intel", "llvm-att", "llvm-intel")


def objdump(code, intel=False):
    """The text of each instruction, by its offset."""
    with tempfile.NamedTemporaryFile() as file:
        file.write(code)
        file.flush()
        command = [program("objdump"), "-D", "-z", "-b", "binary", "-m", "i386:x86-64"]
        command += ["--no-show-raw-insn", *(["-M", "intel"] if intel else []), file.name]
        listing = subprocess.check_output(command, text=True)
    return {int(at, 16): text for at, text in re.findall(r"^ *([0-9a-f]+):\t(.*)", listing, re.M)}


def binutils_texts(rows, intel):
    texts = objdump(b"".join(code for _, code in rows), intel)
    offset = 0
    for address, code in rows:
        text = texts[offset].strip()  # a KeyError means that the boundaries differ
        if branch := BRANCH.match(text):
            text = f"{branch[1]}0x{(int(branch[2], 16) - offset + address) % 2**64:016x}"
        offset += len(code)
        yield text
    assert len(texts) == len(rows), "objdump sees more instructions"


def llvm_texts(rows, intel):
    """LLVM's plugin prints a branch's distance, as llvm-mc does."""
    end = " 0x0f 0x0b\n"  # ud2, which parts one instruction's lines from the next one's
    source = "".join(" ".join(map(hex, code)) + end for _, code in rows if code != b"\x0f\x0b")
    command = [program("llvm-mc"), "--disassemble", "-triple=x86_64", "--print-imm-hex"]
    command.append(f"--output-asm-variant={int(intel)}")
    listing = subprocess.run(command, input=source, capture_output=True, text=True, check=True)
    texts = iter(listing.stdout.replace("\t.text\n", "").split("\tud2\n"))
    for _, code in rows:
        lines = ["ud2"] if code == b"\x0f\x0b" else next(texts).splitlines()
        yield " ".join(line.split("#")[0].strip() for line in lines).strip()


def rewrite(log, dialect):
    rows = [(int(row[2], 16), bytes.fromhex(row[3])) for row in ROW.finditer(log)]
    tool, syntax = dialect.split("-")
    disassemble = binutils_texts if tool == "binutils" else llvm_texts
    texts = iter(list(disassemble(rows, syntax == "intel")))
    return ROW.sub(lambda row: f"{row[1]}{next(texts)} ", log)

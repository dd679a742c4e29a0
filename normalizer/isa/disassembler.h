// Opens Capstone, on any thread.
#pragma once

#include <capstone.h>

// Returns room for one instruction, or NULL. On success, end with cs_free() and cs_close().
cs_insn *disassembler_open(cs_arch arch, cs_mode mode, csh *handle);

// What jitgate's disassembler plugin prints after the address on a line.
#pragma once

#define PLUGIN_BYTES "bytes:"         // one instruction, in hex
#define PLUGIN_TARGET " = "           // after the bytes: a name for the address that they hold
#define PLUGIN_MAPPED "address"       // after that name: the address is of mapped memory
#define PLUGIN_CONSTANTS "constants:" // part of the constant pool, in hex

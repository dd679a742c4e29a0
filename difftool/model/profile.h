// The part of a JVM's set-up that code from two runs must share to be worth comparing.
#pragma once

#include "normalizer/listing.h"

// A part that is not known is 0 or NULL.
typedef struct {
    int release;
    const char *arch;      // "x86_64"
    const char *vectors;   // "avx2", "neon", "sve256"
    const char *collector; // "g1"
} Profile;

// `arch` counts only if the JVM's flags do not show the architecture.
Profile profile_of(const Vm *vm, Arch arch);
// "jdk21-x86_64-avx2-g1"
const char *profile_name(Arena *arena, const Profile *profile);
bool profile_parse(Arena *arena, const char *name, Profile *profile);
// False only if both are known and their architectures or vector instruction sets differ.
bool profile_same_hardware(const Profile *a, const Profile *b);
// Whether the collector is the one that the release uses on a server when it is not told.
bool profile_has_default_collector(const Profile *profile);
// The JVM flags that select the profile's vector instruction set, or NULL.
const char *profile_vector_flag(const Profile *profile);

// What the calling convention says about a body: where its arguments, result and slots are.
#pragma once

#include "normalizer/flow/graph.h"
#include "normalizer/isa/usage.h"

enum { MAX_ARGUMENTS = 256 }; // the JVM's limit, with the receiver

// Fills in where the body finds each argument, from index 1 on, and the receiver at index 0 (or
// NO_LOCATION). Returns how many it filled in: 0 if the signature is not known.
int frame_locate_parameters(const Body *body, const Graph *graph,
                            Location locations[MAX_ARGUMENTS]);
// The same for a Java call, whose callee's signature is in `decision`. That may be NULL.
int frame_locate_call_arguments(Arch arch, const Insn *call, const Decision *decision,
                                Location locations[MAX_ARGUMENTS]);
// NO_LOCATION if the method is void, or its signature is not known.
Location frame_locate_result(const Body *body);
// Whether a call is to one of the stubs that leave every register as it was.
bool frame_survives_call(const Graph *graph, const Insn *call);

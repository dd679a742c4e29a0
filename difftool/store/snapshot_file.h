// store/ keeps captures in files, and gets them back.
//
//   directive        the syntax of one line
//   snapshot_write   a snapshot as text: each method's bytes, notes and decisions, under a checksum
//   snapshot_read    the same text back, whole or not at all
//   packing          the bulk of a baseline's text, compressed
//   baseline_summary the words that a baseline opens with
//   dump_input       a JVM's own dump as snapshots
//   input            tells which of those a command's INPUT is
//   baselines        which file under baselines/ judges a run, in the work tree or in a commit
//
// A file holds evidence and no conclusions, so the running build analyses both sides afresh. The
// format is specified in docs/formats.md, and tests/compat holds files that every build must read.
#pragma once

#include "difftool/model/snapshot.h"
#include "normalizer/read/lines.h"

// A file has the lowest format that can hold it, so that older releases read what they can.
enum {
    FORMAT_OF_BYTES = 1,
    FORMAT_WITH_TEXT = 2,
    FORMAT_WITH_PROFILE = 3,
    FORMAT_PACKED = 3,
    SNAPSHOT_FORMAT = FORMAT_WITH_PROFILE
};

#define KIND_SNAPSHOT "snapshot"
#define KIND_BASELINE "baseline"

// The same evidence always gives the same text. A baseline's has no comments, and is yet to be
// packed.
bool snapshots_write(Text *text, const char *kind, const Snapshots *snapshots, Error *error);
// Whether a file that starts with this line is meant to be a snapshot or baseline.
bool snapshots_recognise(const char *first_line);
bool snapshots_read(Arena *arena, Lines *lines, Snapshots *snapshots, Error *error);
// The same, but the runs of other cases are passed over.
bool snapshots_read_case(Arena *arena, Lines *lines, const char *case_name, Snapshots *snapshots,
                         Error *error);
// Adds each run with only what its `run` line says. Returns whether those are known to be all.
bool snapshots_list(Arena *arena, Lines *lines, Snapshots *snapshots);
// The checksum of a body's lines, given the sum before a line and the line without its comment.
uint64_t snapshots_checksum(uint64_t sum, const char *line, int length);

// store/ keeps captures in files, and gets them back.
//
//   directive        the syntax of one line
//   snapshot_write   a snapshot as text: each method's bytes, notes and decisions, under a checksum
//   snapshot_read    the same text back, whole or not at all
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
    SNAPSHOT_FORMAT = FORMAT_WITH_PROFILE
};

#define KIND_SNAPSHOT "snapshot"
#define KIND_BASELINE "baseline"

// The same evidence always gives the same text.
bool snapshots_write(Text *text, const char *kind, const Snapshots *snapshots, Error *error);
// Whether a file that starts with this line is meant to be a snapshot or baseline.
bool snapshots_recognise(const char *first_line);
bool snapshots_read(Arena *arena, Lines *lines, Snapshots *snapshots, Error *error);
// The first run's seconds, or 0. Nothing after its line is read or checked.
double snapshots_seconds(Arena *arena, Lines *lines);
// The checksum of a body's lines, given the sum before a line and the line without its comment.
uint64_t snapshots_checksum(uint64_t sum, const char *line, int length);

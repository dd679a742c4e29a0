// The text format of snapshots and baselines, which docs/formats.md specifies.
#pragma once

#include "difftool/model/snapshot.h"
#include "normalizer/read/lines.h"

// A file has the lowest format that can hold it, so that older releases read what they can.
enum { FORMAT_OF_BYTES = 1, FORMAT_WITH_TEXT = 2, SNAPSHOT_FORMAT = FORMAT_WITH_TEXT };

#define KIND_SNAPSHOT "snapshot"
#define KIND_BASELINE "baseline"

// The same evidence always gives the same text.
bool snapshots_write(Text *text, const char *kind, const Snapshots *snapshots, Error *error);
// Whether a file that starts with this line is meant to be a snapshot or baseline.
bool snapshots_recognise(const char *first_line);
bool snapshots_read(Arena *arena, Lines *lines, Snapshots *snapshots, Error *error);
// The checksum of a body's lines, given the sum before a line and the line without its comment.
uint64_t snapshots_checksum(uint64_t sum, const char *line, int length);

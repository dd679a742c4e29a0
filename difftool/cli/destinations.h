// Where a command's reports go: --format with --output, and each --report.
#pragma once

#include "difftool/cli/arguments.h"
#include "difftool/report/format.h"

typedef struct {
    const Format *format;
    const char *path; // NULL for standard output
    bool is_extra;    // it comes from --report
} Destination;

typedef VEC(Destination) Destinations;

ResultKind command_result_kind(CommandId command);
// --output, or NULL for standard output.
const char *destination_file(const Arguments *arguments);
// Fails if a format does not suit the command, or if a file clearly cannot be written.
bool destinations_read(Arena *arena, const Arguments *arguments, Destinations *destinations,
                       Error *error);
// Whether some report of this run shows whole methods, which takes time to work out.
bool destinations_need_bodies(Arena *arena, const Arguments *arguments);

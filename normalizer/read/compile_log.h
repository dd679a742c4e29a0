// Reads the tags of -XX:+LogCompilation: what C2 decided for each body, and how far each method
// got.
#pragma once

#include "normalizer/read/log_reader.h"

// False if a line is one tag that is sure to be ignored, as most are. This saves parsing it.
bool compile_log_wants(const LogReader *reader, const char *line);
void compile_log_read_tag(LogReader *reader, const Tag *tag);
void compile_log_finish(LogReader *reader);

// What tools and people put before a dump's lines: a CI system's times, colours, a logger's level,
// a system log's date and sender, Markdown's quotation marks, and perfasm's percentages and arrows.
#pragma once

// Returns where the line's own text starts. `heat` is set to its first percentage, or to 0.
char *margin_skip(char *line, float *heat);

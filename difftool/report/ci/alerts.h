// Code scanning and GitLab's code quality keep a list of open alerts, and follow each from commit
// to commit by its fingerprint. Neither has a way to upload one as dismissed: GitHub ignores
// SARIF's `suppressions`. So an accepted regression, like an improvement, is no alert.
#pragma once

#include "difftool/model/report.h"

// Viewers show a run without alerts as clean, so what was not checked is an alert too.
#define NOT_CHECKED "not-checked"

typedef struct {
    const char *rule;  // a rule's name, a caveat's, or NOT_CHECKED
    Severity severity; // a regression or a warning
    const char *text;  // with nothing unprintable in it but line breaks
    const char *path;
    int line;                // at least 1, since both servers demand one
    const char *method;      // or NULL
    const char *fingerprint; // stays the same through harmless edits
} Alert;

typedef VEC(Alert) Alerts;

Alerts alerts_of(Arena *arena, const Report *report, const char *footer);

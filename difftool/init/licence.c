// The check is often set up in a parent pom that is not at hand, so its effect is looked for: most
// sources start with the same comment. Plugins that compare headers pass over a kind of file that
// they do not know, as a baseline is. Apache RAT does not, but takes a licence's name for its text.
#include "difftool/init/licence.h"

#include "difftool/os/files.h"
#include "normalizer/base/map.h"

enum { MAX_FILES_READ = 200 };

// RAT has known the address since its first release, and knows the identifier from 0.16 on.
#define APACHE_IN_SHORT                                                                            \
    "SPDX-License-Identifier: Apache-2.0 https://www.apache.org/licenses/LICENSE-2.0"

static bool is_about_rights(const char *comment) {
    return strcasestr(comment, "licen") || strcasestr(comment, "copyright");
}

// The comment that a source starts with, without its frame. NULL unless it is about rights.
static const char *header_of(Arena *arena, const char *source) {
    const char *at = source + strspn(source, " \t\r\n\xef\xbb\xbf"), *end = at;
    if (starts_with(at, "/*")) end = strstr(at + 1, "*/");
    while (starts_with(at, "//") && starts_with(end, "//")) {
        end += strcspn(end, "\n");
        end += *end != '\0';
    }
    Text header = text_new(arena);
    while (end && at < end) {
        const char *line_end = MIN_OF(at + strcspn(at, "\n"), end);
        at = skip_blanks(at);
        at += strspn(at, "/*");
        at += *at == ' ';
        const char *last = line_end;
        while (last > at && strchr(" \t\r*", last[-1])) last--;
        if (last > at) text_add_bytes(&header, at, (size_t)(last - at));
        if (header.length) text_add_char(&header, '\n');
        at = line_end + 1;
    }
    while (ends_with(header.data, "\n")) text_truncate(&header, header.length - 1);
    // YAML has no room for a control character, even in a comment.
    for (char *c = header.data; *c; c++) {
        if (((uint8_t)*c < ' ' && *c != '\n' && *c != '\t') || *c == '\x7f') *c = ' ';
    }
    return is_about_rights(header.data) ? header.data : NULL;
}

static bool has_rat(const Project *project) {
    vec_each (file, project->files) {
        if (!is_one_of(path_name(*file), "pom.xml build.gradle*")) continue;
        const char *text = project_text(project, *file);
        // The foundation's parent poms all run it.
        if (strstr(text, "apache-rat") || strstr(text, "apache.rat") ||
            strstr(text, "Licensed to the Apache Software Foundation"))
            return true;
    }
    return false;
}

void licence_add_headers(const Project *project, Starter *starter) {
    Arena *arena = project->arena;
    Strings sources = {0};
    vec_each (file, project->files) {
        if (ends_with(*file, ".java") || ends_with(*file, ".kt")) vec_push(arena, sources, *file);
    }
    Map counts = {0};
    const char *commonest = NULL;
    int most = 0, read = 0;
    for (int i = 0; i < sources.count; i += 1 + sources.count / MAX_FILES_READ) {
        const char *header = header_of(arena, project_text(project, sources.items[i]));
        int count = header ? map_tally(arena, &counts, header) : 0;
        if (count > most) commonest = header;
        most = MAX_OF(most, count);
        read++;
    }
    bool is_checked_by_rat = has_rat(project);
    if (!commonest || (!is_checked_by_rat && 2 * most <= read)) return;

    for (const char *line = commonest; line; line = after_marker(line, "\n"))
        vec_push(arena, starter->header, arena_slice(arena, line, line + strcspn(line, "\n")));
    if (is_checked_by_rat) {
        bool is_apache = strstr(commonest, "apache.org/licenses/LICENSE-2.0") != NULL;
        starter->baseline_header = is_apache ? APACHE_IN_SHORT : commonest;
    }
    vec_push(arena, starter->notes,
             is_checked_by_rat ? "For Apache RAT, jitgate.yml has the sources' licence header, and "
                                 "each baseline will have its `baseline_header`."
                               : "jitgate.yml has the sources' licence header.");
}

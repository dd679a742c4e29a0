#include "difftool/cli/output.h"
#include "difftool/report/json.h"

static void add_json(Text *text, const Jdks *jdks, const char *default_home) {
    json_t *document = json_document(), *list = json_add_array(document, "jdks");
    vec_each (jdk, *jdks) {
        json_array_append_new(
            list, json_pack("{s:s,s:i,s:o,s:s,s:b,s:b}", "version",
                            version_name(text->arena, &jdk->version), "release", jdk_release(jdk),
                            "home", json_text(jdk->home), "found_by", jdk->found_by, "javac",
                            jdk->javac != NULL, "default", same(jdk->home, default_home)));
    }
    json_finish(document, text);
}

static void add_table(Page *page, const Jdks *jdks, const char *default_home) {
    Arena *arena = page->text.arena;
    Strings cells = strings_split(arena, "version,folder,found by", ",");
    vec_each (jdk, *jdks) {
        vec_push(arena, cells, version_name(arena, &jdk->version));
        vec_push(arena, cells, jdk->home);
        vec_push(arena, cells,
                 arena_format(arena, "%s%s%s", jdk->found_by,
                              same(jdk->home, default_home) ? ", the default" : "",
                              jdk->javac ? "" : ", has no javac"));
    }
    page_table(page, &cells, 3);
}

Verdict run_jdks(Arena *arena, const Arguments *arguments, Error *error) {
    if (arguments->operands.count)
        return misuse(arguments, error, "this command takes no operands.");
    Jdks jdks = jdk_search(arena);
    if (!jdks.count)
        return verdict_of(fail(error, "no JDK was found. Install one, or set JAVA_HOME."));
    jdks_sort(&jdks);
    Jdk usual;
    Error ignored;
    const char *default_home = jdk_resolve(arena, NULL, &usual, &ignored) ? usual.home : NULL;
    Page page = output_page(arena, arguments);
    if (output_is_json(arguments)) {
        add_json(&page.text, &jdks, default_home);
    } else {
        add_table(&page, &jdks, default_home);
    }
    return verdict_of(output_write(arguments, &page.text, error));
}

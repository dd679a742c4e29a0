#include "difftool/report/jdks.h"

#include "difftool/report/json.h"

void jdks_json(Page *page, const JdkList *list) {
    json_t *document = json_document(), *array = json_add_array(document, "jdks");
    vec_each (jdk, list->jdks) {
        json_array_append_new(array,
                              json_pack("{s:s,s:i,s:o,s:s,s:b,s:b}", "version",
                                        version_name(page->text.arena, &jdk->version), "release",
                                        jdk_release(jdk), "home", json_text(jdk->home), "found_by",
                                        jdk->found_by, "javac", jdk->javac != NULL, "default",
                                        same(jdk->home, list->default_home)));
    }
    json_finish(document, &page->text);
}

void jdks_text(Page *page, const JdkList *list) {
    Arena *arena = page->text.arena;
    Strings cells = strings_split(arena, "version,folder,found by", ",");
    vec_each (jdk, list->jdks) {
        vec_push(arena, cells, version_name(arena, &jdk->version));
        vec_push(arena, cells, jdk->home);
        vec_push(arena, cells,
                 arena_format(arena, "%s%s%s", jdk->found_by,
                              same(jdk->home, list->default_home) ? ", the default" : "",
                              jdk->javac ? "" : ", has no javac"));
    }
    page_table(page, &cells, 3);
}

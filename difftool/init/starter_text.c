// Writes a Starter as jitgate.yml.
#include "difftool/init/starter.h"

#include "difftool/store/directive.h"

// A snapshot's quoted word is also a YAML double-quoted string.
static const char *quoted(Arena *arena, const char *value) {
    Text text = text_new(arena);
    directive_add_word(&text, value);
    const char *word = text.data + 1;
    bool is_plain = (is_letter(*word) || is_one_of(word, "./*") || (*word == '-' && word[1])) &&
                    !strpbrk(word, ":,[]{}*") && !is_one_of(word, "null Null NULL");
    return is_plain || *word == '"' ? word : arena_format(arena, "\"%s\"", word);
}

static void add_list(Text *text, const char *key, const Strings *values) {
    Strings words = {0};
    vec_each (value, *values) vec_push(text->arena, words, quoted(text->arena, *value));
    if (words.count)
        text_format(text, "    %s: [%s]\n", key, strings_join(text->arena, &words, ", "));
}

static void add_case(Text *text, const StarterCase *one, bool is_example) {
    Arena *arena = text->arena;
    text_format(text, "  - name: %s\n", quoted(arena, one->name));
    if (one->value)
        text_format(text, "    %s: %s%s\n", one->key, quoted(arena, one->value),
                    is_example ? "  # its main method calls the code some 20,000 times" : "");
    add_list(text, one->key, &one->command);
    if (one->include) text_format(text, "    include: %s\n", quoted(arena, one->include));
    add_list(text, "jvm_args", &one->jvm_args);
    add_list(text, "methods", &one->methods);
    if (one->only.count) text_add(text, "    only:\n");
    vec_each (name, one->only) text_format(text, "      - %s\n", quoted(arena, *name));
}

Text starter_text(Arena *arena, const Starter *starter) {
    Text text = text_new(arena);
    // In the form that licence plugins write themselves.
    if (starter->header.count) text_add(&text, "#\n");
    vec_each (line, starter->header) text_format(&text, "#%s%s\n", **line ? " " : "", *line);
    if (starter->header.count) text_add(&text, "#\n\n");

    text_add(&text, "# `jitgate record` writes baselines/ for these cases, and `jitgate check` "
                    "fails if their code gets worse.\n");
    if (starter->build) {
        // A command is more readable bare, and only these would end it early.
        bool is_plain = !strstr(starter->build, " #") && !strstr(starter->build, ": ");
        text_format(&text, "build: %s  # builds another commit, for --against\n",
                    is_plain ? starter->build : quoted(arena, starter->build));
    }
    text_add(&text, "measure: true  # time both sides, where there are two programs to run\n");
    if (starter->baseline_header)
        text_format(&text, "baseline_header: %s  # for the licence check\n",
                    quoted(arena, starter->baseline_header));
    // Waiting for its own compilations takes Maven most of a run. MAVEN_OPTS would do as well, but
    // CI often has its own, which this would replace.
    if (starter->spares_maven)
        text_add(&text, "env:  # Maven's own JVM need not wait for its compilers\n"
                        "  MAVEN_DEBUG_OPTS: -XX:TieredStopAtLevel=1 -XX:+BackgroundCompilation\n");
    if (starter->summary) text_format(&text, "# %s\n", starter->summary);
    text_add(&text, "cases:\n");
    vec_each (one, starter->cases) add_case(&text, one, starter->is_example);
    if (!vec_last(starter->cases).methods.count)
        text_add(&text, "    # methods: [\"com.acme.Codec::decode\"]  # to choose which methods "
                        "are gated\n");
    return text;
}

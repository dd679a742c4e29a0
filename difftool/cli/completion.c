// `jitgate completion`: a script for one shell.
#include "difftool/cli/completion.h"

#include "difftool/cli/output.h"

static const struct {
    const char *name;
    void (*write)(Text *text);
} shells[] = {{"bash", completion_bash}, {"zsh", completion_zsh}, {"fish", completion_fish}};

Verdict run_completion(Arena *arena, const Arguments *arguments, Error *error) {
    const char *shell = arguments->operands.count == 1 ? arguments->operands.items[0] : NULL;
    for (int i = 0; i < COUNT_OF(shells); i++) {
        if (!same(shells[i].name, shell)) continue;
        Text text = text_new(arena);
        shells[i].write(&text);
        return verdict_of(output_write(arguments, &text, error));
    }
    return misuse(arguments, error, "name one shell: bash, zsh or fish.");
}

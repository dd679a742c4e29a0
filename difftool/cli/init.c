// `jitgate init`: writes a starting jitgate.yml, and never replaces one.
#include "difftool/cli/output.h"
#include "difftool/config/starter.h"
#include "difftool/os/files.h"

Verdict run_init(Arena *arena, const Arguments *arguments, Error *error) {
    if (file_exists(CONFIG_NAME))
        return verdict_of(
            fail(error, CONFIG_NAME
                 " is already here, and was left as it is. Edit it, or remove it to start again."));
    Starter starter = starter_for(arena, ".", &arguments->values[OPTION_METHOD]);
    if (!file_swap(CONFIG_NAME, starter.text.data, (size_t)starter.text.length, error))
        return VERDICT_UNKNOWN;
    Page page = output_page(arena, arguments);
    page_line(&page, STYLE_PLAIN, "Wrote " CONFIG_NAME " for %s.", starter.found);
    if (starter.build) page_line(&page, STYLE_PLAIN, "Build the project: %s", starter.build);
    page_line(&page, STYLE_PLAIN,
              "Then run `jitgate record`, commit " CONFIG_NAME
              " and baselines/, and run `jitgate check` in CI.");
    return verdict_of(output_print(&page.text, error));
}

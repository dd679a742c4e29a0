// Another commit, written to a scratch folder and built there. The work tree is never touched.
#pragma once

#include "difftool/config/config.h"
#include "difftool/git/git.h"

typedef struct {
    const char *scratch;
    const char *original; // the work tree's folder that `root` stands for
    const char *root;
    const char *spec;
    bool has_config;
    Config config; // the commit's own
} Checkout;

// `config_name` is the config's file name in `folder`, or NULL. The commit's own `build` is used,
// unless `build` is given with `force_build`, or the commit has none. Close it whatever the result.
bool checkout_open(Arena *arena, Checkout *checkout, Revision *revision, const char *folder,
                   const char *config_name, const Strings *build, bool force_build, const Jdk *jdk,
                   Error *error);
// Takes the scratch folder out of the paths in a message, since it will be gone when that is read.
void checkout_tidy(const Checkout *checkout, Error *error);
void checkout_close(Checkout *checkout);
// The commit's own version of a case, if it has a config; or else the same case, moved there.
// Returns false if the commit does not have it.
bool checkout_case(Arena *arena, const Checkout *checkout, const Case *current, Case *moved);

// What a method's name says: whose it is, and whether the user chose it.
#include "difftool/capture/steps.h"

#include "difftool/model/pattern.h"
#include "normalizer/names.h"

bool method_is_application(const char *name) {
    return !name_is_jdk(name) && !method_is_harness(name);
}

bool class_is_of_jdk(const char *name) {
    return name_is_jdk(name) ||
           is_one_of(name, "com.sun.tools.* com.sun.source.* com.sun.org.apache.* com.sun.crypto.* "
                           "com.sun.management.* com.sun.jmx.* com.sun.proxy.* org.w3c.dom.* "
                           "org.xml.sax.* [*");
}

bool method_is_glue(const char *name) { return name_is_jdk(name) || name_is_hidden(name); }

// For K::run, javac writes K::lambda$run$0, Kotlin K::run$lambda$0 and Scala K::$anonfun$run$1.
bool method_is_lambda_of(const char *name, const char *holder) {
    Arena scratch = {0};
    const char *class_name = name_class_part(&scratch, holder), *method = name_method_part(holder);
    bool is_lambda =
        is_one_of(name, arena_format(&scratch, "%s::lambda$%s$* %s$lambda* %s::$anonfun$%s$*",
                                     class_name, method, holder, class_name, method));
    arena_free(&scratch);
    return is_lambda;
}

const Strings *launch_patterns(const Launch *launch) {
    return launch->follows_calls ? &launch->roots : &launch->program->workload.methods;
}

bool launch_chooses(const Launch *launch, const char *name, const char *signature) {
    const Strings *patterns = launch_patterns(launch);
    const WorkloadKind *kind = launch->program->workload.kind;
    // An inherited benchmark's root is like "*::hashCode", which fits the JDK's methods too.
    if (launch->follows_calls && !method_is_application(name)) return false;
    if (patterns->count) return patterns_match(patterns, name, signature);
    if (kind->chooses) return kind->chooses(launch->program, name);
    return method_is_application(name) && !name_is_hidden(name);
}

const ClassMethod *program_method(const Program *program, const char *name, const char *signature) {
    const ClassMethod *found = NULL;
    vec_each (class_file, program->classes) {
        if (!starts_with(name, class_file->name)) continue;
        vec_each (method, class_file->methods) {
            if (!same(method->name, name)) continue;
            if (signature && !same(method->signature, signature)) continue;
            if (found) return NULL;
            found = method;
        }
    }
    return found;
}

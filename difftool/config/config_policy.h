// The keys of jitgate.yml that say how findings are judged.
#pragma once

#include "difftool/config/yaml.h"
#include "difftool/model/case.h"

// Reads `rules`, `thresholds`, `allow` or `expect`.
bool config_read_policy(Yaml *yaml, const YamlEntry *entry, Policy *policy);
bool config_read_rule(Yaml *yaml, const YamlEntry *entry, Rule *rule);

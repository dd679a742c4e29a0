// Bounds on what a YAML file may make the parser and its readers do. docs/limits.md lists them.
#pragma once

#include "difftool/config/yaml.h"

// Before loading. Syntax errors pass, and are left for the loader to report.
bool yaml_text_is_within_limits(Yaml *yaml, const Text *contents);
// After loading: the document with every alias written out.
bool yaml_document_is_within_limits(Yaml *yaml);

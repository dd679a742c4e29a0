// Bounds on what a YAML file may make the parser and its readers do. docs/limits.md lists them.
#pragma once

#include "difftool/config/yaml.h"

// Before loading. Syntax errors pass, and are left for the loader to report.
bool yaml_tokens_are_within_limits(Yaml *yaml, yaml_parser_t *scanner);
// After loading: the document with every alias written out.
bool yaml_document_is_within_limits(Yaml *yaml);

// Reads the inside of a <task>, where a compiler tells each method that it parses, and what it
// decides there. They become the decisions and branches of the task's body.
#pragma once

#include "normalizer/read/log_reader.h"

// For the tags that mean something only inside a task. It ends with an empty one.
extern const TagHandler parse_tree_handlers[];

// Some decisions are elements whose <jvms> children give their site. With a NULL `body`, the
// element is passed over.
void parse_tree_open_element(LogReader *reader, Body *body, Decision decision);
void parse_tree_add_frame(LogReader *reader, const Tag *tag);
void parse_tree_close_decision(LogReader *reader, const Tag *tag);

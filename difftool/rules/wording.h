// Makes a finding's sentences from its data.
#pragma once

#include "difftool/model/finding.h"

// `allow.match` is matched against this, so a message may gain words but never loses any.
const char *finding_message(Arena *arena, const Finding *finding);
// Sets the message, the causes and the fix.
void finding_put_in_words(Arena *arena, Finding *finding);

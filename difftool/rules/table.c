#include "difftool/rules/detector.h"

// No comparison of two bodies can see it. The verdict reports other rules' findings under it.
const Detector unstable_detector = {0};

#define AS_ADDRESS(enumerator, detector, ...) &detector##_detector,
static const Detector *const detectors[] = {RULES(AS_ADDRESS)};

const Detector *detector_of(Rule rule) { return detectors[rule]; }

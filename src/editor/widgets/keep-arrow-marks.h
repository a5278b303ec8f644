#pragma once

#include "widgets/keep-marks.h"

void keep_marks_arrows (const KeepMarks *self,
                        const KeepArrow *arrows,
                        guint n_arrows,
                        const KeepSelection *selection);

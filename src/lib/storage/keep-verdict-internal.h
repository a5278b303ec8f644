#pragma once

#include "storage/keep-verdict.h"

KeepVerdict keep_judge_load (KeepRoom *room, const GError *error);
gboolean keep_error_is_damage (const GError *error);

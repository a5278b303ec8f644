#pragma once

#include "check/keep-checker-private.h"

KeepReport *keep_check_versions (KeepSnapshot *snapshot);

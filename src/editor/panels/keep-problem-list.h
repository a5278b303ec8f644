#pragma once

#include "panels/keep-panel.h"

#define KEEP_TYPE_PROBLEM_LIST (keep_problem_list_get_type ())
G_DECLARE_FINAL_TYPE (KeepProblemList, keep_problem_list, KEEP, PROBLEM_LIST, KeepPanel)

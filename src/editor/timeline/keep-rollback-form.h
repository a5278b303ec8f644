#pragma once

#include "panels/keep-panel.h"

#define KEEP_TYPE_ROLLBACK_FORM (keep_rollback_form_get_type ())
G_DECLARE_FINAL_TYPE (KeepRollbackForm, keep_rollback_form, KEEP, ROLLBACK_FORM, KeepPanel)

void keep_rollback_form_start (KeepRollbackForm *self, const char *author);

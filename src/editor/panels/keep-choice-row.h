#pragma once

#include "app/keep-editor.h"

typedef void (*KeepChoiceFunc) (gpointer owner);

GtkWidget *keep_choice_row_new (const KeepRepairNote *note,
                                KeepRepairChoices *choices,
                                KeepChoiceFunc changed,
                                gpointer owner);
